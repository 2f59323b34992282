//! Compiles the C++ runtime and links it into the crate.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs, io, process};

const SOURCES: [&str; 2] = ["runtime/generated", "runtime/src"];
/// This folder is always compiled apart, since the system's headers define macros with common names.
const SYSTEM_FOLDER: &str = "os";
const INCLUDES: [&str; 5] =
    [".", "runtime/include", "runtime/generated/include", "runtime/generated", "runtime/src"];

fn out_folder() -> PathBuf {
    PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default())
}

/// Adds the C++ files in and below a folder, in the order of their paths.
fn find_sources(folder: &Path, sources: &mut Vec<PathBuf>) -> io::Result<()> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        if path.is_dir() {
            find_sources(&path, sources)?;
        } else if path.extension().is_some_and(|extension| extension == "cpp") {
            sources.push(path);
        }
    }
    Ok(())
}

/// Writes a few files that include all the sources, so that the standard library's headers and
/// templates are compiled less often. In a debug build those are most of the work, and one file
/// is quickest. In an optimised one, a file for each folder keeps several cores busy.
fn join_sources(sources: &[PathBuf], by_folder: bool) -> io::Result<Vec<PathBuf>> {
    let mut units = BTreeMap::<_, String>::new();
    for source in sources {
        let folder = source.parent().filter(|folder| by_folder || folder.ends_with(SYSTEM_FOLDER));
        *units.entry(folder).or_default() += &format!("#include \"{}\"\n", source.display());
    }
    let write = |(number, includes)| {
        let file = out_folder().join(format!("unit{number}.cpp"));
        fs::write(&file, includes).map(|()| file)
    };
    units.values().enumerate().map(write).collect()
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
        find_sources(Path::new(folder), &mut sources)?;
    }

    // Every launch goes through the runtime, so even a debug build gets -Og, which compiles as
    // quickly as -O0. More than -O2 would only take longer.
    let optimised = env::var("OPT_LEVEL").is_ok_and(|level| level != "0");
    let mut build = cc::Build::new();
    build.cpp(true).std("c++20").opt_level_str(if optimised { "2" } else { "g" }).debug(false);
    build.define("NDEBUG", None).warnings(false);
    let compiler = build.get_compiler();
    if compiler.is_like_msvc() {
        build.flag("/EHsc").flag("/utf-8").flag("/bigobj");
    } else if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "windows") {
        build.flag("-Wa,-mbig-obj"); // One file has more sections than a plain COFF object can hold.
    }
    if !compiles_cpp20(&build)? {
        let path = compiler.path().display();
        eprintln!("clframe needs a C++20 compiler, and `{path}` is missing or too old.");
        eprintln!("Install one (Debian and Ubuntu: g++), or set CXX to its path.");
        process::exit(1);
    }
    build.includes(INCLUDES).files(join_sources(&sources, optimised)?).compile("clframe");

    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "linux") {
        println!("cargo::rustc-link-lib=dl");
        println!("cargo::rustc-link-lib=pthread");
    }
    Ok(())
}
