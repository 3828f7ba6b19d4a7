"""`check`: its options are read before any work is done, and its baseline is written after."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from crawldb.analysis.gate import Policy
from crawldb.analysis.gate import baseline as baseline_files
from crawldb.analysis.gate.baseline import Known
from crawldb.analysis.results import Gate
from crawldb.errors import UsageError
from crawldb.messages import Message, NextRun, SuggestedCommand
from crawldb.model import count
from crawldb.options import LOGIN_OPTIONS
from crawldb.options.declaring import Location
from crawldb.options.patterns import matcher
from crawldb.output.files import replacing
from crawldb.web import urls

_HAS_A_LOGIN = re.compile(r"(?:\w+://)?[^/@]*:[^/@]*@|\w+://[^/@]*@").match


def read_policy(
    new_only: bool = False,
    accept: Sequence[str] = (),
    baseline: Location | None = None,
    update_baseline: bool = False,
    sources: Location | None = None,
) -> Policy:
    matcher(accept)
    known = None
    if update_baseline and baseline is None:
        raise UsageError(Message("{update_baseline} needs {baseline} to name the file."))
    if baseline is not None and update_baseline:
        known = baseline_files.read_to_replace(Path(baseline).expanduser())
    elif baseline is not None:
        known = baseline_files.read(Path(baseline).expanduser())
    if sources is not None:
        from crawldb.analysis.broken.sources import check_folder

        check_folder(sources)
    return Policy(new_only, accept, known, update_baseline, sources)


def same_check(starts: Sequence[Location], options: Mapping[str, Any]) -> NextRun:
    """For a crawl that is not kept, and so can only be made again. No login is repeated."""
    given = {name: value for name, value in options.items() if value not in (None, (), [])}
    safe = {name: value for name, value in given.items() if name not in LOGIN_OPTIONS}
    typed = tuple(os.fspath(start) for start in starts)
    bare = tuple(urls.without_login(one) if _HAS_A_LOGIN(one) else one for one in typed)
    check = SuggestedCommand("check", bare, safe, needs_login=(bare, safe) != (typed, given))
    return NextRun(check, check)


def write_baseline(gate: Gate, entries: list[Known], file: Location) -> Gate:
    """Not from an inconclusive crawl, which would drop the entries that it did not see."""
    if gate.incomplete:
        return replace(gate, notes=[*gate.notes, f"{file} was left as it was."])
    with replacing(file) as out:
        out.write(baseline_files.as_text(entries))
    said = f"Wrote {file}, with {count(len(entries), 'known broken link')}."
    return replace(gate, notes=[*gate.notes, said])
