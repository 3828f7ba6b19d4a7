"""`check`: its options are read before any work is done, and its baseline is written after."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from crawldb.analysis.gate import Policy
from crawldb.analysis.gate import baseline as baseline_files
from crawldb.analysis.gate.baseline import Known
from crawldb.analysis.results import Gate
from crawldb.errors import IncompleteError, UsageError, for_command_line
from crawldb.model import count
from crawldb.options import Location
from crawldb.options.patterns import matcher
from crawldb.output.files import replacing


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
        raise UsageError("`update_baseline` needs `baseline` to name the file.")
    if baseline is not None and update_baseline:
        known = baseline_files.read_to_replace(Path(baseline).expanduser())
    elif baseline is not None:
        known = baseline_files.read(Path(baseline).expanduser())
    if sources is not None:
        from crawldb.analysis.broken.sources import check_folder

        check_folder(sources)
    return Policy(new_only, accept, known, update_baseline, sources)


def why_it_stopped(error: IncompleteError) -> str:
    """Without its advice to resume, which the gate gives if that can be done."""
    sentences = re.split(r"(?<=\.) ", str(error))
    return for_command_line(" ".join(one for one in sentences if "`resume()`" not in one))


def write_baseline(gate: Gate, entries: list[Known], file: Location) -> Gate:
    """Not from an inconclusive crawl, which would drop the entries that it did not see."""
    if gate.incomplete:
        return replace(gate, notes=[*gate.notes, f"{file} was left as it was."])
    with replacing(file) as out:
        out.write(baseline_files.as_text(entries))
    said = f"Wrote {file}, with {count(len(entries), 'known broken link')}."
    return replace(gate, notes=[*gate.notes, said])
