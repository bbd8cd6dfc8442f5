//! Compiles the C library for the target, and takes its constants from dilithium.h.

use std::path::{Path, PathBuf};
use std::{env, fs};

const LEVELS: [&str; 3] = ["ML_DSA_44", "ML_DSA_65", "ML_DSA_87"];
const SETTINGS: [&str; 3] = ["TINY", "LOWMEM", "FAST"];
const MARKER: &[u8] = b"The values of dilithium.h follow:";

fn has_feature(name: &str) -> bool {
    env::var_os(format!("CARGO_FEATURE_{name}")).is_some()
}

fn variable(name: &str) -> String {
    env::var(name).expect("cargo sets it")
}

fn compile_library(mut build: cc::Build, sources: &Path) {
    let levels: Vec<_> = LEVELS.into_iter().filter(|name| has_feature(name)).collect();
    if let [only] = levels[..] {
        build.define("DILITHIUM_ONLY_ALGORITHM", &*format!("DILITHIUM_{only}"));
    }
    if !has_feature("LOWMEM") && !has_feature("FAST") {
        build.define("DILITHIUM_ONLY_SETTING", "DILITHIUM_TINY");
    }
    let target = variable("TARGET");
    if has_feature("ASSEMBLY") && (target.starts_with("thumb") || target.starts_with("riscv32")) {
        build.define("DILITHIUM_ASSEMBLY", None);
        build.file(sources.join("dilithium/dilithium_asm.S"));
    }
    if has_feature("SMALL_CODE") {
        build.define("DILITHIUM_SMALL_CODE", None);
    }
    // Unoptimised C would need several times the stack, so a debug build optimises it too.
    let for_speed = matches!(&*variable("OPT_LEVEL"), "2" | "3");
    build
        .opt_level_str(if for_speed { "2" } else { "s" })
        .force_frame_pointer(false)
        .define("DILITHIUM_NO_TABLES", None)
        .include(sources.join("keccak"))
        .file(sources.join("dilithium/dilithium.c"))
        .compile("dilithium");
}

/// Each constant's name and type in Rust, and the expressions in C of its one or more values.
fn constants() -> Vec<(String, &'static str, Vec<String>)> {
    let levels = LEVELS.map(|level| format!("DILITHIUM_{level}"));
    let mut all = vec![("ALGORITHM".into(), "core::ffi::c_int", levels.to_vec())];
    for name in ["SIGNATURE", "CONTEXT", "KEY", "IO"].map(|name| format!("ERROR_{name}")) {
        all.push((name.clone(), "core::ffi::c_int", vec![format!("DILITHIUM_{name}")]));
    }
    for name in ["SEED", "RND", "MU", "KEY_HASH"].map(|name| format!("{name}_BYTES")) {
        all.push((name.clone(), "usize", vec![format!("DILITHIUM_{name}")]));
    }
    for name in ["mu_state", "public_key", "source", "sink"] {
        let size = format!("sizeof(dilithium_{name})");
        all.push((format!("SIZE_OF_{}", name.to_uppercase()), "usize", vec![size]));
    }
    for name in ["PUBLIC_KEY_BYTES", "SIGNATURE_BYTES"] {
        let sizes = levels.iter().map(|level| format!("DILITHIUM_{name}({level})"));
        all.push((name.into(), "usize", sizes.collect()));
    }
    for name in ["SEED", "VERIFY", "VERIFY_STORED"].map(|name| format!("{name}_WORKSPACE_BYTES")) {
        let sizes = levels.iter().flat_map(|level| {
            SETTINGS.map(|setting| format!("DILITHIUM_{name}({level}, DILITHIUM_{setting})"))
        });
        all.push((name.clone(), "usize", sizes.collect()));
    }
    all
}

/// Sizes depend on the target, whose programs cannot run here. So its compiler evaluates the
/// expressions into an array of bytes, which is then read from the object file.
fn evaluate(mut build: cc::Build, expressions: &[&String], out: &Path) -> Vec<i32> {
    let mut elements: Vec<_> = MARKER.iter().map(u8::to_string).collect();
    for expression in expressions {
        elements.extend([0, 8, 16, 24].map(|at| format!("(uint32_t)({expression}) >> {at} & 255")));
    }
    let source = out.join("values.c");
    let array = format!("const uint8_t values[] = {{\n{}}};", elements.join(",\n"));
    fs::write(&source, format!("#include \"dilithium.h\"\n{array}\n")).expect("OUT_DIR is ours");

    // With link-time optimisation, the object would not hold the bytes as they are.
    let objects = build.flag_if_supported("-fno-lto").file(source).compile_intermediates();
    let object = fs::read(&objects[0]).expect("the compiler has written it");
    let marker = object.windows(MARKER.len()).position(|bytes| bytes == MARKER);
    let values = &object[marker.expect("the object holds the array") + MARKER.len()..];
    let words = values.chunks_exact(4).take(expressions.len());
    words.map(|b| i32::from_le_bytes([b[0], b[1], b[2], b[3]])).collect()
}

fn write_constants(build: cc::Build) {
    let (out, constants) = (PathBuf::from(variable("OUT_DIR")), constants());
    let expressions: Vec<_> = constants.iter().flat_map(|(_, _, each)| each).collect();
    let mut values = evaluate(build, &expressions, &out).into_iter();
    let mut text = String::new();
    for (name, kind, expressions) in &constants {
        let own: Vec<_> = values.by_ref().take(expressions.len()).collect();
        text += &match own[..] {
            [value] => format!("pub const {name}: {kind} = {value};\n"),
            _ => format!("pub const {name}: [{kind}; {}] = {own:?};\n", own.len()),
        };
    }
    fs::write(out.join("header.rs"), text).expect("OUT_DIR is ours");
}

fn main() {
    // Git on Windows checks a link out as a text file, but then the whole repository is there.
    let sources = Path::new(if Path::new("c/dilithium").is_dir() { "c" } else { "../common" });
    println!("cargo::rerun-if-changed={}", sources.display());
    let mut build = cc::Build::new();
    build.include(sources.join("dilithium/include"));
    write_constants(build.clone());
    compile_library(build, sources);
}
