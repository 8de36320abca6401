use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use crate::{FIELD, Folder, field};

/// Closes the window even if the test fails.
struct Playing(Child);

impl Drop for Playing {
    fn drop(&mut self) {
        _ = self.0.kill();
    }
}

fn xdotool(args: &str) {
    let status = Command::new("xdotool").args(args.split(' ')).status();
    assert!(
        status.expect("xdotool is installed").success(),
        "xdotool {args}"
    );
}

#[test]
#[ignore = "presses real keys: run it with `xvfb-run -a cargo test -p pixelstep-cli -- --ignored`"]
fn keys_move_the_hero_saves_reload_and_the_recording_replays() {
    let folder = Folder::with(&[("a.txt", FIELD), ("s.toml", "version = 1")]);
    let mut command = folder.command("play a.txt --settings s.toml --record in");
    let mut game = Playing(
        command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let (sender, lines) = mpsc::channel();
    let stderr = BufReader::new(game.0.stderr.take().unwrap());
    std::thread::spawn(move || {
        stderr
            .lines()
            .try_for_each(|line| sender.send(line.unwrap()))
    });
    let wait_for = |text: &str| {
        while !lines
            .recv_timeout(Duration::from_secs(60))
            .expect(text)
            .contains(text)
        {}
    };

    wait_for("spawn");
    std::fs::write(folder.path("a.txt"), "#?").unwrap();
    wait_for("error: a.txt: line 1, column 2");
    std::fs::write(folder.path("a.txt"), FIELD.replace(".@", ".@.#")).unwrap();
    wait_for("reloaded");
    std::fs::write(folder.path("s.toml"), "version = 1\nrules.slope_max = 4").unwrap();
    wait_for("reloaded");
    xdotool("search --sync --onlyvisible --name pixelstep windowfocus --sync");
    xdotool("key c minus Shift_L v keydown Right sleep 3 keyup Right key Escape");
    wait_for("wrote in");

    let state = std::io::read_to_string(game.0.stdout.take().unwrap()).unwrap();
    assert!(game.0.wait().unwrap().success());
    assert_eq!(field(&state, "x"), "20", "the new wall stops the hero");
    for recorded in ["rules classic", "slope-max 3", "dash", "grab"] {
        assert!(folder.read("in").contains(recorded), "{recorded}");
    }
    assert_eq!(folder.ok("run a.txt --settings s.toml --inputs in"), state);
}
