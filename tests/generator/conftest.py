import pytest
from releases import FIXTURES, play_3_1, play_2020, play_future
from running import HEADERS_2024, PINNED, SYSTEM, generate


@pytest.fixture(scope="session")
def pinned(tmp_path_factory):
    return generate(tmp_path_factory.mktemp("pinned"), "--strict")


@pytest.fixture(scope="session")
def older(tmp_path_factory):
    """What each older release gives, by its year."""
    derived = tmp_path_factory.mktemp("headers")
    play_2020(SYSTEM, derived)
    folders = {2020: derived, 2023: SYSTEM, 2024: HEADERS_2024}
    return {
        year: generate(tmp_path_factory.mktemp("older"), headers=folder)
        for year, folder in folders.items()
    }


@pytest.fixture(scope="session")
def headers_3_1(tmp_path_factory):
    headers = tmp_path_factory.mktemp("headers")
    play_3_1(PINNED, headers)
    return headers


@pytest.fixture(scope="session")
def future(tmp_path_factory):
    headers = tmp_path_factory.mktemp("headers")
    play_future(PINNED, headers)
    return generate(tmp_path_factory.mktemp("future"), headers=headers)


@pytest.fixture(scope="session")
def vendor(tmp_path_factory):
    return generate(tmp_path_factory.mktemp("vendor"), "--config", FIXTURES / "vendor/acme.yaml")


@pytest.fixture
def overlay(tmp_path):
    """Generates with YAML laid over ours, and perhaps with a header beside it, called mine.h."""

    def generate_with(text, *options, header=None, headers=PINNED):
        if header is not None:
            (tmp_path / "mine.h").write_text(header)
            text += "\nheaders: {vendor: mine.h}\n"
        (tmp_path / "mine.yaml").write_bytes(text.encode() if isinstance(text, str) else text)
        options = ("--config", tmp_path / "mine.yaml", *options)
        result = generate(tmp_path / "out", *options, headers=headers)
        result.messages = result.messages.replace(f"{tmp_path}/", "")
        return result

    return generate_with
