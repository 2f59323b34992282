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

#[test]
fn a_file_builds_with_its_neighbours_headers_and_macros_of_each_type() -> Result<()> {
    let Rig { context, queue, .. } = Rig::new()?;
    let folder = std::env::temp_dir().join(format!("clframe's \"kernels\" {}", std::process::id()));
    let source = "#include \"beside.h\"\r\n#include \"given.h\"\r\n\
        kernel void k(global long* out) {\r\n\
            long all[] = {BESIDE, GIVEN, 1-SMALL, LEAST, MOST == ULONG_MAX, YES, sizeof(TEXT),\r\n\
                          as_int(TENTH), as_int(TINY), sizeof(WHOLE), isnan(ODD), DEEP < -FLT_MAX};\r\n\
            for (int i = 0; i < 12; ++i) out[i] = all[i];\r\n\
        }";
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("main file.cl"), source).unwrap();
    std::fs::write(folder.join("beside.h"), "#define BESIDE 1").unwrap();
    let built = context.build_file_with(folder.join("main file.cl"), |o| {
        o.header("given.h", "#error replaced")
            .header("given.h", "#define GIVEN 2")
            .define("SMALL", 0)
            .define("SMALL", -3i8)
            .define("LEAST", i64::MIN)
            .define("MOST", u64::MAX)
            .define("YES", true)
            .define("TEXT", "\"a  'b\"")
            .define("TENTH", 0.1f32)
            .define("TINY", 1e-30f32)
            .define("WHOLE", 2.0f32)
            .define("ODD", f32::NAN)
            .define("DEEP", f64::NEG_INFINITY)
    });
    let missing = context.build_file(folder.join("absent.cl"));
    std::fs::remove_dir_all(&folder).unwrap();
    refused(missing, ErrorCode::INVALID_ARGUMENT, &["absent.cl"]);

    let out = queue.zeros::<i64>(12)?;
    unsafe { built?.create_kernel("k")?.launch(&queue, 1, (&out,))? };
    let [tenth, tiny] = [0.1f32, 1e-30].map(|number| number.to_bits().into());
    assert_eq!(out.read()?, [1, 2, 4, i64::MIN, 1, 1, 6, tenth, tiny, 4, 1, 1]);
    refused(context.build_with("", |o| o.define("A B", 1)), ErrorCode::INVALID_ARGUMENT, &["A B"]);
    Ok(())
}
