import pytest

from nlg_pipeline.records import open_source


@pytest.fixture
def read(tmp_path):
    """Save text or bytes as a file, and give its rows."""

    def read(content, name="data.csv", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(open_source(path, **options).rows)

    return read
