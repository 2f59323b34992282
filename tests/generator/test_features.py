"""One tiny header for each feature of the parser, in fixtures/features."""

import pytest
from releases import FIXTURES
from running import generate


@pytest.fixture(scope="module")
def features(tmp_path_factory):
    configuration = FIXTURES / "features/features.yaml"
    return generate(tmp_path_factory.mktemp("features"), "--config", configuration)


@pytest.mark.parametrize(
    ("name", "primitive", "value"),
    [
        ("CL_TEST_CAST", "uint64_t", str(1 << 40)),
        ("CL_TEST_DERIVED", "uint64_t", str(1 << 40 | 1)),
        ("CL_TEST_NEGATIVE", "int32_t", "-5"),
        ("CL_TEST_FLOAT", "float", "0.5"),
        ("CL_TEST_JOINED", "char", "ab"),
        ("CL_TEST_EMPTY_TEXT", "char", ""),
        ("CL_TEST_POINTER_WIDE", "uint64_t", str(2**64 - 1)),
        ("CL_TEST_AFTER_UNBALANCED", "int32_t", "7"),
        ("CL_TEST_REDEFINED", "int32_t", "2"),
        ("CL_TEST_ENUMERATOR", "int32_t", "3"),
        ("CL_TEST_SIGN_BIT", "uint64_t", str(1 << 31)),
    ],
)
def test_a_constant_has_the_value_and_type_of_its_use(features, name, primitive, value):
    constant = features.raw("constants")[name]
    assert (constant["type"]["primitive"], constant["value"]) == (primitive, value)


@pytest.mark.parametrize("name", ["UNBALANCED", "TWO_TOKENS", "PLACE", "FUNCTION", "GONE"])
def test_a_macro_without_one_value_is_no_constant(features, name):
    assert f"CL_TEST_{name}" not in features.raw("constants")


def test_a_macro_that_looks_like_a_constant_is_not_dropped_in_silence(features):
    assert "macros.h:14:9: warning: CL_TEST_TWO_TOKENS is left out" in features.messages


@pytest.mark.parametrize(
    ("name", "group"),
    [
        ("CL_TEST_LOW", "cl_test_flags"),
        ("CL_TEST_SIGN_BIT", "cl_test_flags"),
        ("CL_TEST_MODE_A", "cl_test_mode"),
        ("CL_TEST_MODE_B", "cl_test_mode"),
        ("CL_TEST_MODE_LIST_END_TEST", None),
        ("CL_TEST_NAME_SIZE", None),
        ("CL_DEVICE_UNHEADED_TEST", "cl_device_info"),
        ("CL_TEST_FAILURE", "error_code"),
    ],
)
def test_a_constant_is_grouped_by_its_heading(features, name, group):
    assert features.raw("constants")[name].get("group") == group


def test_an_extension_has_its_version_and_its_beta_mark(features):
    extensions = features.raw("extensions")
    assert extensions["cl_test_macros"] == {"name": "cl_test_macros", "version": "1.2.3"}
    assert extensions["cl_test_functions"] == {"name": "cl_test_functions", "beta": True}


def layout(record):
    fields = {field["name"]: (field["offset"], field["size"]) for field in record["fields"]}
    return record["size"], record["alignment"], fields


def test_a_vector_field_aligns_its_struct(features):
    assert layout(features.raw("records")["cl_test_aligned"]) == (
        64,
        16,
        {"first": (0, 1), "vector": (16, 16), "later": (32, 8), "grid": (40, 12)},
    )


def test_anonymous_members_are_fields_and_an_untagged_struct_is_a_record(features):
    assert layout(features.raw("records")["cl_test_nested"]) == (
        24,
        8,
        {"kind": (0, 4), "number": (8, 8), "low": (8, 4), "high": (12, 4), "point": (16, 2)},
    )
    assert layout(features.raw("records")["cl_test_nested_point"]) == (2, 2, {"x": (0, 2)})


def test_a_record_follows_those_that_it_holds(features):
    order = list(features.raw("records"))
    assert order.index("cl_test_aligned") < order.index("cl_test_later")
    assert order.index("cl_test_nested_point") < order.index("cl_test_nested")


def test_a_struct_with_bit_fields_keeps_its_size(features):
    assert layout(features.raw("records")["cl_test_bits"]) == (8, 4, {"opaque": (0, 8)})
    assert "cl_test_bits is bound without its fields" in features.messages


def test_parameters_get_distinct_names_and_plain_pointer_types(features):
    function = features.raw("functions")["clUnnamedTEST"]
    assert function["declaration"] == (
        "cl_int clUnnamedTEST(cl_context arg0, cl_uint arg0_1, const size_t* sizes, cl_uint* out)"
    )
    assert function["comment"] == "Has a comment of two lines."


def test_a_callback_typedef_is_spelled_out_and_a_second_prototype_is_ignored(features):
    found = [each for each in features.api["raw"]["functions"] if each["name"] == "clCallBackTEST"]
    assert len(found) == 1
    assert "void (*callback)(cl_int status, void* user_data)" in found[0]["declaration"]


def test_a_deprecation_suffix_names_the_last_good_version(features):
    function = features.raw("functions")["clOldTEST"]
    assert (function["since"], function["deprecated_in"]) == ("2.0", "3.0")


def test_variadic_inline_and_unspellable_functions_are_left_out(features):
    assert not {"clVariadicTEST", "clInlineTEST", "clCaféTEST"} & set(features.raw("functions"))
    assert "clVariadicTEST is left out: a variadic function" in features.messages


@pytest.mark.parametrize("forms", [("{}", "{}"), ("[{}]", "{}"), ("{}", "[{}]")])
def test_a_header_named_without_brackets_joins_those_of_earlier_files(tmp_path, forms):
    options = []
    for name, form in zip(("FIRST", "SECOND"), forms, strict=True):
        (tmp_path / f"{name}.h").write_text(
            f"#define cl_my_{name.lower()} 1\n#define CL_{name} 7\n"
        )
        (tmp_path / f"{name}.yaml").write_text(f"headers:\n  vendor: {form.format(f'{name}.h')}\n")
        options += ["--config", tmp_path / f"{name}.yaml"]
    assert {"CL_FIRST", "CL_SECOND"} <= generate(tmp_path / "out", *options).raw("constants").keys()
