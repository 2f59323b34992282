//! Compiles the C++ runtime and links it into the crate.

use std::path::{Path, PathBuf};
use std::{env, fs, io, process};

const SOURCES: [&str; 2] = ["runtime/src", "runtime/generated"];
const INCLUDES: [&str; 5] =
    [".", "runtime/include", "runtime/generated/include", "runtime/generated", "runtime/src"];

fn out_folder() -> PathBuf {
    PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default())
}

/// Writes one file for this folder and one for each inside it, which includes the folder's sources.
/// Most of a compiler's time goes to the standard library's headers, so it reads those less often.
fn join_sources(folder: &Path, joined: &mut Vec<PathBuf>) -> io::Result<()> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    let mut includes = String::new();
    for path in paths {
        if path.is_dir() {
            join_sources(&path, joined)?;
        } else if path.extension().is_some_and(|extension| extension == "cpp") {
            includes += &format!("#include \"{}\"\n", path.display());
        }
    }
    if !includes.is_empty() {
        let file = out_folder().join(format!("folder{}.cpp", joined.len()));
        fs::write(&file, includes)?;
        joined.push(file);
    }
    Ok(())
}

/// Tries the compiler on one small file. A missing or old compiler then gives one clear error, and
/// not one for each of the runtime's files.
fn compiles_cpp20(build: &cc::Build) -> io::Result<bool> {
    let probe = out_folder().join("probe.cpp");
    fs::write(&probe, "#include <span>\nstd::span<int> probe;\n")?;
    Ok(build.clone().file(probe).try_compile_intermediates().is_ok())
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=DOCS_RS");
    if env::var_os("DOCS_RS").is_some() {
        return Ok(()); // docs.rs only documents the crate, and needs no runtime.
    }
    println!("cargo::rerun-if-changed=runtime");

    let mut sources = Vec::new();
    for folder in SOURCES {
        join_sources(Path::new(folder), &mut sources)?;
    }

    // Every launch goes through the runtime, so the runtime is optimised even in a debug build.
    let mut build = cc::Build::new();
    build.cpp(true).std("c++20").opt_level(2).debug(false);
    build.define("NDEBUG", None).warnings(false);
    let compiler = build.get_compiler();
    if compiler.is_like_msvc() {
        build.flag("/EHsc").flag("/utf-8");
    }
    if !compiles_cpp20(&build)? {
        let path = compiler.path().display();
        eprintln!("clframe needs a C++20 compiler, and `{path}` is missing or too old.");
        eprintln!("Install one (Debian and Ubuntu: g++), or set CXX to its path.");
        process::exit(1);
    }
    build.includes(INCLUDES).files(sources).compile("clframe");

    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "linux") {
        println!("cargo::rustc-link-lib=dl");
        println!("cargo::rustc-link-lib=pthread");
    }
    Ok(())
}
