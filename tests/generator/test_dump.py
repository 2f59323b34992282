"""clframe-gen dump."""

import shutil
from pathlib import Path

import pytest
from releases import FIXTURES, copy_headers
from running import PINNED, Generation, contents, run

ACME = FIXTURES / "vendor/acme.yaml"
STAGES = ["config", "parse", "annotate", "surface", "lower", "emit"]


def dump(stage: str, config: Path = ACME, headers: Path = PINNED) -> str:
    result = run("dump", stage, "--headers", headers, "--config", config)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def dumps() -> dict[str, str]:
    return {stage: dump(stage) for stage in STAGES}


def test_config_shows_each_merged_value_and_where_it_was_written(dumps: dict[str, str]) -> None:
    lines = dumps["config"].splitlines()
    assert 'functions.clTallyACME.parameters.total.role = "output"  # acme.yaml:9' in lines
    assert any(line.startswith('format = "2"  # opencl.yaml:') for line in lines)


def test_parse_shows_the_declarations_with_their_groups_and_origins(dumps: dict[str, str]) -> None:
    for expected in (
        "\nconstant cl_device_info CL_DEVICE_LUCKY_NUMBER_ACME = 0x7f10, in cl_device_info, "
        "from cl_acme_tally  # acme.h:",
        "\nfunction cl_int clEnqueueBarrier(cl_command_queue command_queue), deprecated in 1.2  #",
        "\n  size_t origin at 0\n  size_t size at 8\n",
    ):
        assert expected in dumps["parse"]


def test_annotate_shows_the_role_of_each_parameter(dumps: dict[str, str]) -> None:
    for expected in (
        "\nclTallyACME needs cl_acme_tally\n"
        "  Context.tally_acme\n"
        "    context: handle Context, receiver\n"
        "    numbers: array of uint32_t\n"
        "    how_many: count of numbers\n"
        "    total: output uint64_t\n",
        "\n    size: value extent, optional, default rest_of(src_buffer, src_offset)\n",
        "\n    src_buffer: handle Buffer, access read\n",
        "\n    effect finish\n",
        "\nclEnqueueNativeKernel needs OpenCL 1.0\n  raw only: ",
        "\nclCreateUserEvent needs OpenCL 1.1\n  by hand: clf_context_create_user_event\n",
    ):
        assert expected in dumps["annotate"]


def test_surface_shows_the_methods(dumps: dict[str, str]) -> None:
    assert "\nclass Buffer extends MemObject, kind 6\n" in dumps["surface"]
    assert "\n  method tally_acme -> uint64_t = clf_context_tally_acme\n" in dumps["surface"]
    assert "\n    dst_buffer: Buffer, access write" in dumps["surface"]
    assert "\n    effect map\n" in dumps["surface"]
    assert "\n    numbers: list of uint32_t" in dumps["surface"]


def test_lower_shows_the_flat_signatures(dumps: dict[str, str]) -> None:
    assert (
        "\nfunction int32_t clf_context_tally_acme(clf_frame* frame, clf_context receiver, "
        "const uint32_t* numbers, uint64_t numbers_count, uint64_t* result)\n"
    ) in dumps["lower"]


def test_emit_lists_the_files(dumps: dict[str, str], vendor: Generation) -> None:
    files = contents(vendor.out).items()
    expected = {f"{name}, {len(text.splitlines())} lines" for name, text in files}
    assert set(dumps["emit"].splitlines()) == expected


def test_a_dump_does_not_depend_on_where_the_input_is(
    dumps: dict[str, str], tmp_path: Path
) -> None:
    headers = copy_headers(PINNED, tmp_path / "other headers")
    config = shutil.copytree(ACME.parent, tmp_path / "other vendor") / ACME.name
    assert {stage: dump(stage, config, headers) for stage in STAGES} == dumps


def test_an_early_stage_is_dumped_though_a_later_one_fails(tmp_path: Path) -> None:
    bad = tmp_path / "bad.yaml"
    bad.write_text("functions: {clFinish: {by_hand: clf_nothing}}")
    assert "\nfunction cl_int clFinish(" in dump("parse", bad)
    result = run("dump", "annotate", "--headers", PINNED, "--config", bad, cwd=tmp_path)
    assert (result.returncode, result.stdout) == (1, "")
    assert "the runtime has no function 'clf_nothing'" in result.stderr
    assert list(tmp_path.iterdir()) == [bad]


def test_an_unknown_stage_is_bad_usage_that_lists_the_stages() -> None:
    result = run("dump", "link")
    assert result.returncode == 2
    assert ",".join(STAGES) in result.stderr
