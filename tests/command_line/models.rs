//! With the tiny model, which copies its input and swaps a few words.

use crate::laptop::{Laptop, column, in_repository};

#[test]
fn a_model_drafts_the_rows_that_no_person_has_translated() {
    let laptop = Laptop::with_rows(&["घर में पानी है।", "दूध और पानी", "Hkkjr ,d ns'k gSA"]);
    laptop.run(&["model", "add", &in_repository("models/tiny"), "--name", "tiny"]);
    assert_eq!(column(&laptop.json(&["model", "list"]), "name"), ["tiny"]);
    laptop.run(&["model", "adopt", "p.halma", "tiny"]);
    laptop.run(&["edit", "p.halma", "2", "मेरा पाठ"]);
    laptop.run(&["draft", "p.halma"]);
    let rows = laptop.rows();
    assert_eq!(column(&rows, "status"), ["drafted", "editing", "new"]);
    assert_eq!(rows[0]["origin"]["model"]["name"], "tiny");

    let lines = laptop.pipe(&["translate", "--model", "tiny", "--from", "hin", "--to", "bhb"], "घर में पानी है।\r\n\n25");
    assert_eq!(lines, format!("{}\n\n25\n", rows[0]["draft"].as_str().unwrap()));
    assert!(lines.contains("मा"), "{lines}");
}

#[test]
fn a_model_without_the_target_tag_is_refused_until_a_tag_is_chosen() {
    let laptop = Laptop::of("Asha");
    laptop.run(&["new", "p.halma", "--from", "hin", "--to", "bhi"]);
    laptop.run(&["model", "add", &in_repository("models/tiny"), "--name", "tiny"]);
    let message = laptop.fails(&["model", "adopt", "p.halma", "tiny"]);
    assert!(message.contains("bhi_Deva") && message.contains("halma model tag tiny bhi=TAG"), "{message}");
    assert!(laptop.fails(&["model", "tag", "tiny", "bhi=xyz_Deva"]).contains("xyz_Deva"));
    laptop.run(&["model", "tag", "tiny", "bhi=bhb_Deva"]);
    laptop.run(&["model", "adopt", "p.halma", "tiny"]);
}

#[test]
fn a_failed_add_leaves_no_model() {
    let (laptop, tiny) = (Laptop::of("Asha"), in_repository("models/tiny"));
    assert!(laptop.fails(&["model", "add", "absent", "--name", "a"]).contains("absent: the file"));
    assert!(laptop.fails(&["model", "add", &tiny, "--name", "../a"]).contains("cannot name a model"));
    assert!(laptop.fails(&["model", "add", &tiny, "--name", "a", "--tag", "bhb=no_Such"]).contains("no_Such"));
    assert_eq!(laptop.run(&["model", "list"]), "");
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn a_cpu_without_avx_drafts() {
    let laptop = Laptop::of("Asha");
    laptop.run(&["model", "add", &in_repository("models/tiny"), "--name", "tiny"]);
    laptop.write("source.txt", "घर में पानी है।\n");
    for cpu in ["Nehalem", "qemu64"] {
        let output = std::process::Command::new("qemu-x86_64")
            .args(["-cpu", cpu, env!("CARGO_BIN_EXE_halma")])
            .args(["translate", "--model", "tiny", "--from", "hin", "--to", "bhb"])
            .env("HALMA_HOME", laptop.path("home"))
            .stdin(std::fs::File::open(laptop.path("source.txt")).unwrap())
            .output()
            .expect("qemu-user, which scripts/test installs");
        assert_eq!(String::from_utf8_lossy(&output.stdout), "घर मा पानी से।\n", "{cpu}: {output:?}");
    }
}
