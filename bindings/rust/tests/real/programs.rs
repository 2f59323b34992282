use crate::support::*;

const STORE: &str = "kernel void store(global uint* out) { *out = VALUE; }";

/// What the program's kernel `store` writes.
pub fn stored(rig: &Rig, program: &Program) -> Result<u32> {
    let out = rig.context.create_buffer(4)?;
    unsafe { program.create_kernel("store")?.launch(&rig.queue, 1, (&out,))? };
    Ok(rig.read(&out)?[0])
}

#[test]
fn a_failed_build_carries_the_compilers_log() -> Result<()> {
    let error =
        refused(Rig::new()?.context.build(STORE), ErrorCode::BUILD_PROGRAM_FAILURE, &["VALUE"]);
    assert_eq!((error.name(), error.call()), ("CL_BUILD_PROGRAM_FAILURE", "clBuildProgram"));
    assert!(error.log().contains("VALUE") && error.command_status().is_none());
    Ok(())
}

#[test]
fn a_binary_runs_as_its_source_did() -> Result<()> {
    let rig = Rig::new()?;
    let original = rig.context.build_with(STORE, |o| o.options("-DVALUE=7"))?;
    let copy = unsafe { rig.context.create_program_with_binary(&original.binaries()?)? };
    copy.build()?;
    assert_eq!((stored(&rig, &original)?, stored(&rig, &copy)?), (7, 7));
    assert_eq!(copy.kernel_names()?, ["store"]);
    Ok(())
}

#[test]
fn programs_are_compiled_with_headers_and_linked() -> Result<()> {
    let rig = Rig::new()?;
    let source = |text: &str| rig.context.create_program_with_source(text);
    let header = source("uint value(void);\n#define VALUE value()\n")?;
    let main = source(&format!("#include \"value.h\"\n{STORE}"))?;
    let library = source("uint value(void) { return 11; }")?;
    main.compile_with(|o| o.headers(&[header]).header_names(&["value.h"]))?;
    library.compile()?;
    assert_eq!(stored(&rig, &rig.context.link_program(&[main, library])?)?, 11);
    Ok(())
}

#[test]
fn a_build_calls_back_when_it_has_ended() -> Result<()> {
    let rig = Rig::new()?;
    let program = rig.context.create_program_with_source(STORE)?;
    let (sender, built) = std::sync::mpsc::channel();
    program.build_with(|o| o.options("-DVALUE=3").callback(move || sender.send(()).unwrap()))?;
    built.recv_timeout(PATIENCE).unwrap();
    assert_eq!((program.build_status()?, stored(&rig, &program)?), (BuildStatus::SUCCESS, 3));
    Ok(())
}

#[test]
fn a_cached_program_converts_and_checks_arguments_as_a_fresh_one_does() {
    let name = test_name!(a_cached_program_converts_and_checks_arguments_as_a_fresh_one_does);
    let folder = std::env::temp_dir().join(format!("clframe-cache-{}", std::process::id()));
    let variables = [("CLFRAME_CACHE", "on"), ("CLFRAME_CACHE_DIR", folder.to_str().unwrap())];
    let build_twice = || {
        let rig = Rig::new()?;
        for _ in 0..2 {
            let store = rig.kernel("kernel void k(global float* out, float v) { *out = v; }")?;
            let out = rig.context.buffer_from(&[0.0f32])?;
            unsafe { store.launch(&rig.queue, 1, (&out, 2i32))? };
            assert_eq!(rig.read::<f32>(&out)?, [2.0]);
            let wrong = unsafe { store.launch(&rig.queue, 1, (&out, &out)) };
            refused(wrong, ErrorCode::INVALID_KERNEL_ARGUMENT, &["float v", "Buffer"]);
        }
        Ok(())
    };
    if process::in_child(name, &variables, build_twice).is_some() {
        assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1, "the cache has one entry");
        std::fs::remove_dir_all(folder).unwrap();
    }
}
