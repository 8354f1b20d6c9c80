import pytest

import fast


@pytest.fixture
def read(tmp_path):
    """Write text or bytes to a file and read it."""

    def write_and_read(content, name="data.txt", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return fast.read(path, **options)

    return write_and_read


@pytest.fixture(scope="session")
def pairs():
    """The counts by unordered pair of labels, in the form {"a-b": 2}."""

    def by_label(found):
        entries = found.matrix.tocoo()
        assert (entries != entries.T).nnz == 0 and not entries.diagonal().any()
        return {
            "-".join(sorted((str(found.labels[i]), str(found.labels[j])))): count
            for i, j, count in zip(entries.row, entries.col, entries.data.tolist(), strict=True)
        }

    return by_label
