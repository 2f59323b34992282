//! Compiles the C++ runtime and links it into the crate.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const SOURCES: [&str; 2] = ["runtime/src", "runtime/generated"];
const INCLUDES: [&str; 4] =
    ["runtime/include", "runtime/generated/include", "runtime/generated", "runtime/src"];

fn find_sources(folder: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            find_sources(&path, found)?;
        } else if path.extension().is_some_and(|extension| extension == "cpp") {
            found.push(path);
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=DOCS_RS");
    if env::var_os("DOCS_RS").is_some() {
        return Ok(()); // Documentation links nothing.
    }
    println!("cargo::rerun-if-changed=runtime");

    let mut sources = Vec::new();
    for folder in SOURCES {
        find_sources(Path::new(folder), &mut sources)?;
    }
    sources.sort();

    // Every launch goes through the runtime, so it is optimised whatever the profile.
    let mut build = cc::Build::new();
    build.cpp(true).std("c++20").opt_level(2).debug(false);
    build.define("NDEBUG", None).warnings(false);
    if build.get_compiler().is_like_msvc() {
        build.flag("/EHsc").flag("/utf-8");
    }
    build.includes(INCLUDES).files(sources).compile("clframe");

    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "linux") {
        println!("cargo::rustc-link-lib=dl");
        println!("cargo::rustc-link-lib=pthread");
    }
    Ok(())
}
