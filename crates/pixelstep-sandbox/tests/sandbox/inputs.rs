use pixelstep::Input;
use pixelstep_sandbox::{Action, Buttons, Inputs};

const VERSION_1: &str = include_str!("data/inputs-v1.txt");

fn parse(text: &str) -> Inputs {
    text.parse().unwrap()
}

#[test]
fn a_recording_of_version_1_opens_whole() {
    // From the lowest bit: left, right, up, down, jump, blast.
    let held = |ticks, bits: u16| {
        vec![
            Action::Tick(Buttons {
                input: Input::from(bits),
                blast: bits >= 32
            });
            ticks
        ]
    };
    let expected = [
        held(20, 0),
        held(45, 0b10),
        held(15, 0b1_0010),
        vec![Action::SlopeMax(1)],
        held(30, 0b10),
        vec![Action::Classic(true)],
        held(12, 0b101),
        vec![Action::Classic(false), Action::SlopeMax(3)],
        held(4, 0b1000),
        held(2, 0b1_1000),
        held(6, 0b10_0000),
        vec![Action::Restart],
        held(7, 0),
        held(1, 0b11_1111),
    ];
    assert_eq!(parse(VERSION_1).ticks(), 142);
    assert_eq!(
        parse(VERSION_1).into_actions().collect::<Vec<_>>(),
        expected.concat()
    );
}

#[test]
fn what_is_recorded_prints_and_parses_back() {
    let mut recorded = Inputs::default();
    parse(VERSION_1)
        .into_actions()
        .for_each(|action| recorded.push(action));
    assert_eq!(parse(&recorded.to_string()), parse(VERSION_1));
    assert!(
        recorded
            .to_string()
            .starts_with("pixelstep inputs 1\n20 wait\n45 right\n15 right jump\n")
    );
}

#[test]
fn the_dash_the_grab_and_the_stick_are_recorded() {
    let text = "pixelstep inputs 1\n2 up dash\n1 grab stick=-35\n1 stick=100 stick_y=-20\n";
    let none = Input::default();
    let dash = none.with_up(true).with_dash(true);
    let inputs = [
        dash,
        dash,
        none.with_grab(true).with_stick(-0.35),
        none.with_stick(1.0).with_stick_y(-0.2),
    ];
    let expected = inputs.map(|input| Action::Tick(input.into()));
    assert_eq!(parse(text).into_actions().collect::<Vec<_>>(), expected);
    assert_eq!(parse(text).to_string(), text);
    assert_eq!(parse(&text.replace("=1", "=+1")), parse(text));
    for stick in ["stick", "stick 50", "stick=0.5", "stick=101", "stick=50%"] {
        let error = format!("pixelstep inputs 1\n1 {stick}").parse::<Inputs>();
        let error = error.unwrap_err().to_string();
        assert!(error.starts_with("line 2: expected \"stick=N\""), "{error}");
    }
}

#[test]
fn it_reads_the_same_however_it_was_typed() {
    for text in [
        format!("\u{feff}{VERSION_1}"),
        format!("\n# mine\n{VERSION_1}\n\n"),
        VERSION_1.replace('\n', "\r\n"),
        VERSION_1.replace('\n', "\r"),
        VERSION_1.replace(' ', "\t "),
        VERSION_1
            .replace("right jump", "jump+right")
            .replace("left up", "left, up"),
        VERSION_1.to_uppercase(),
    ] {
        assert_eq!(parse(&text), parse(VERSION_1), "{text:?}");
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (text, expected) in [
        (
            "",
            "line 1: an inputs file must begin with \"pixelstep inputs 1\"",
        ),
        ("30 right", "line 1: an inputs file must begin"),
        ("pixelstep inputs 2", "line 1: the file is of version \"2\""),
        (
            "pixelstep inputs 1\r\n\r\n3 fly",
            "line 3: unknown button \"fly\"",
        ),
        (
            "pixelstep inputs 1\n3 \x1b[2J",
            "line 2: unknown button \"\\u{1b}[2j\"",
        ),
        (
            "pixelstep inputs 1\n-3 left",
            "line 2: \"-3\" is not a whole number of ticks",
        ),
        (
            "pixelstep inputs 1\n1.5 left",
            "line 2: \"1.5\" is not a whole number of ticks",
        ),
        (
            "pixelstep inputs 1\n99999999999",
            "line 2: \"99999999999\" is not a whole number of ticks",
        ),
        (
            "pixelstep inputs 1\nright 30",
            "line 2: expected ticks and buttons",
        ),
        (
            "pixelstep inputs 1\nslope-max 256",
            "line 2: expected \"slope-max N\"",
        ),
        (
            "pixelstep inputs 1\nrules modern",
            "line 2: expected \"rules classic\"",
        ),
    ] {
        let error = text.parse::<Inputs>().unwrap_err().to_string();
        assert!(error.starts_with(expected), "{text:?} gave {error}");
    }
}
