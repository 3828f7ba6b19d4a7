"""A matrix as rows, or as a file for NumPy, SciPy or Matrix Market."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from crawldb import limits
from crawldb.errors import UsageError
from crawldb.model import Rows
from crawldb.output.files import replacing

if TYPE_CHECKING:
    from crawldb.analysis.results import Matrix

ENDINGS = (".npy", ".npz", ".mtx")


def as_rows(found: Matrix) -> Rows:
    rows = ((url, *found.matrix[[i]].toarray()[0].tolist()) for i, url in enumerate(found.urls))
    return Rows(("url", *found.urls), rows)


def check_dense(found: Matrix) -> None:
    if (size := len(found.urls)) > limits.DENSE_MATRIX_PAGES:
        raise UsageError(
            f"A dense matrix of {size:,} pages has {size * size:,} entries, and the limit is "
            f"{limits.DENSE_MATRIX_PAGES:,} pages. Write a sparse one: -o matrix.npz or matrix.mtx."
        )


def write_file(found: Matrix, file: Path) -> Path:
    """Returns the file beside it that lists the rows' URLs."""
    import numpy as np
    import scipy.io
    import scipy.sparse

    with replacing(file, binary=True) as out:
        if file.suffix.lower() == ".npy":
            check_dense(found)
            np.save(out, found.matrix.toarray())
        elif file.suffix.lower() == ".npz":
            scipy.sparse.save_npz(out, found.matrix, compressed=False)
        else:
            scipy.io.mmwrite(out, found.matrix, symmetry="general")
    with replacing(beside := file.with_suffix(".urls.txt")) as out:
        out.writelines(url + "\n" for url in found.urls)
    return beside
