use crate::{FIELD, Folder};

const INPUTS: &str = "pixelstep inputs 1\n5 right\n";

#[test]
fn bad_input_gets_one_line_and_changes_nothing() {
    let files = [
        ("a.txt", FIELD),
        ("bad.txt", "#?"),
        ("in", INPUTS),
        ("old.gif", "old"),
        ("planks.txt", ".\n.\n---"),
        ("typo", "pixelstep inputs 1\n5 rihgt"),
    ];
    let folder = Folder::with(&files);
    for (args, expected) in [
        ("run none.txt --gif old.gif", "none.txt: cannot read"),
        ("run bad.txt --gif old.gif", "bad.txt: line 1, column 2"),
        (
            "run --inputs none --gif old.gif",
            "none: cannot read the inputs",
        ),
        (
            "run --inputs typo --gif old.gif",
            "typo: line 2: unknown button \"rihgt\"",
        ),
        (
            "run a.txt --spawn -9,0",
            "a.txt: the spawn -9,0 is outside the level",
        ),
        ("run a.txt --gif old.gif --trace no/t", "no/t: cannot write"),
        ("run a.txt --gif .", ".: cannot write: it is a directory"),
        ("run a.txt --gif new/", "new/: cannot write"),
        (
            "run a.txt --gif ./a.txt",
            "./a.txt: cannot write: it is also an input",
        ),
        (
            "run --inputs in --trace in",
            "in: cannot write: it is also an input",
        ),
        (
            "run a.txt --gif new --trace ./new",
            "./new: cannot write: it is named for two outputs",
        ),
        (
            "play a.txt --record a.txt",
            "a.txt: cannot write: it is also an input",
        ),
        (
            "check a.txt --mask a.txt",
            "a.txt: cannot write: it is also an input",
        ),
        (
            "check planks.txt --png new --mask old.gif",
            "planks.txt: there are no solid pixels",
        ),
    ] {
        let error = folder.fails(args);
        assert!(
            error.starts_with(&format!("error: {expected}")) && error.lines().count() == 1,
            "{args}: {error}"
        );
        assert_eq!(folder.names(), files.map(|(name, _)| name), "{args}");
        files
            .iter()
            .for_each(|(name, text)| assert_eq!(folder.read(name), *text, "{args}"));
    }
}

#[test]
fn bad_options_are_named_with_status_1() {
    let folder = Folder::with(&[("a.txt", FIELD)]);
    for option in [
        "--hero-size 0x5",
        "--run-speed NaN",
        "--spawn 4",
        "--sensor layer:x",
        "--solid what",
        "--scale 0",
    ] {
        let name = option.split(' ').next().unwrap();
        assert!(folder.fails(&format!("run a.txt {option}")).contains(name));
    }
    assert!(folder.fails("run --scale 2").contains("LEVEL"));
    assert!(folder.fails("check").contains("LEVEL"));
}

#[test]
fn a_tileset_is_an_input_too() {
    let tileset = r#"<tileset name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>"#;
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="t.tsx"/><layer name="ground" width="1" height="1"><data encoding="csv">1</data></layer></map>"#;
    let folder = Folder::with(&[("a.tmx", map), ("t.tsx", tileset)]);
    assert!(
        folder
            .fails("check a.tmx --png t.tsx")
            .contains("also an input")
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = Folder::with(&[("a.txt", FIELD)]);
    for args in ["check a.txt", "run a.txt --ticks 1", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status = folder
            .command(args)
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .status();
        assert!(status.unwrap().success(), "{args}");
    }
}

#[cfg(unix)]
#[test]
fn a_trace_into_a_closed_pipe_ends_the_run_unless_there_is_a_gif_to_finish() {
    let folder = Folder::with(&[("a.txt", FIELD), ("in", INPUTS)]);
    for options in ["--ticks 4000000000", "--ticks 200 --gif a.gif"] {
        let (reader, writer) = std::io::pipe().unwrap();
        let args = format!("run a.txt --inputs in --trace /dev/stdout {options}");
        drop(reader);
        let output = folder.command(&args).stdout(writer).output().unwrap();
        assert!(output.status.success(), "{args}");
    }
    assert!(std::fs::read(folder.path("a.gif")).unwrap().ends_with(b";"));
}

#[cfg(unix)]
#[test]
fn a_log_that_the_shell_opened_is_added_to() {
    let folder = Folder::with(&[("a.txt", FIELD)]);
    let run = |output: &str| {
        std::fs::write(folder.path("log"), "earlier\n").unwrap();
        let shell = std::process::Command::new("sh")
            .args([
                "-c",
                &format!("\"$0\" run a.txt --ticks 1 --trace {output}"),
            ])
            .arg(env!("CARGO_BIN_EXE_pixelstep"))
            .current_dir(folder.path(""))
            .output();
        (shell.unwrap().status.success(), folder.read("log"))
    };
    let trace = folder.ok("run a.txt --ticks 1 --trace /dev/stdout");
    for output in ["/dev/stdout >> log", "log >> log"] {
        assert_eq!(run(output), (true, format!("earlier\n{trace}")), "{output}");
    }
    assert_eq!(run("/dev/stdout > log"), (true, trace));
    for output in ["/dev/stderr 2>> log", "/dev/fd/3 3>> log"] {
        let (is_ok, log) = run(output);
        assert!(
            is_ok && log.starts_with("earlier\n") && log.contains("\ntick,x,y"),
            "{log}"
        );
    }
    assert!(!run("/dev/stdout >> a.txt").0);
    assert_eq!(folder.read("a.txt"), FIELD);
}

#[test]
fn usage_errors_escape_the_arguments_that_they_quote() {
    let folder = Folder::with(&[]);
    let odd = "\x1b]0;title\x07\n\u{202e}";
    let flag = format!("--{odd}");
    for args in [
        &[odd][..],
        &["run", &flag],
        &["run", "a", odd],
        &["run", "--ticks", odd],
        &["run", "a", "--solid", odd],
        &["run", "--set", odd],
    ] {
        let mut command = folder.command("");
        let output = command
            .args(args)
            .env("CLICOLOR_FORCE", "1")
            .output()
            .unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(
            error.contains(r"\u001b]0;title\u0007\u000a\u202e"),
            "{error:?}"
        );
        assert!(
            !error.contains("\x1b]") && !error.contains(['\x07', '\u{202e}']),
            "{error:?}"
        );
    }
}

#[cfg(unix)]
#[test]
fn links_are_seen_through() {
    let folder = Folder::with(&[("a.txt", FIELD), ("trace", "")]);
    std::os::unix::fs::symlink("a.txt", folder.path("soft")).unwrap();
    std::fs::hard_link(folder.path("a.txt"), folder.path("hard")).unwrap();
    for link in ["soft", "hard"] {
        assert!(
            folder
                .fails(&format!("run a.txt --trace {link}"))
                .contains("also an input")
        );
    }
    std::os::unix::fs::symlink("trace", folder.path("latest")).unwrap();
    folder.ok("run a.txt --ticks 1 --trace latest");
    assert!(folder.read("trace").starts_with("tick,"));
    assert!(
        folder
            .ok("run a.txt --ticks 1 --trace /dev/stdout")
            .starts_with("tick,")
    );
}

#[cfg(unix)]
#[test]
fn control_characters_in_names_are_escaped() {
    let folder = Folder::with(&[("\x1b[2J.txt", FIELD)]);
    assert!(folder.ok("check \x1b[2J.txt").starts_with("\\u001b[2J.txt"));
    assert!(!folder.fails("run --inputs \x1b[2J.txt").contains('\x1b'));
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_the_old_file_and_no_other() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let folder = Folder::with(&[("a.txt", FIELD), ("old.gif", "old")]);
    let mut child = folder
        .command("run a.txt --ticks 100000 --gif old.gif")
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // It says what it loaded once its outputs are begun.
    BufReader::new(child.stderr.take().unwrap())
        .read_line(&mut String::new())
        .unwrap();
    assert_eq!(folder.names().len(), 3);
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(
        (folder.names().len(), folder.read("old.gif").as_str()),
        (2, "old")
    );
}
