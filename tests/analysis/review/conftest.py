import pytest

from crewsolve.formats.text.writer import attempt_to_text


@pytest.fixture
def save(tmp_path):
    def write(content):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.crew"
        path.write_text(content if isinstance(content, str) else attempt_to_text(content))
        return path

    return write
