//! A lecture's questions in the browser: the verdict, and where it stands on a small screen.

use super::Desk;
use super::chromium::Chromium;

const LECTURE: &str = "\
## Rooms
> step=1..3

<details><summary>Hint</summary>Three rows.</details>

How many rooms has it?

- [x] 9
- [ ] else
  > Count again.

## End
Bye.
";

fn opened(desk: &Desk, lecture: &str) -> Chromium {
    desk.write("talk.md", lecture);
    desk.export("-o talk.html --lesson talk.md");
    let mut chromium = Chromium::start();
    chromium.resize(1280, 720);
    chromium.open(&desk.path("talk.html"), "");
    chromium
}

/// The text on the slide after these keys. A word with a `#` is something to click.
fn after(chromium: &mut Chromium, keys: &str) -> String {
    for key in keys.split(' ') {
        if key.starts_with('#') { chromium.click(key) } else { chromium.press(key) }
    }
    chromium.text("main")
}

fn is_in_sight(chromium: &mut Chromium, selector: &str) -> bool {
    let condition = format!(
        "(({{top, bottom}}) => top >= 0 && bottom <= document.querySelector('nav').offsetTop + 1)\
         (document.querySelector('.current {selector}').getBoundingClientRect())"
    );
    chromium.eval(&condition) == true
}

#[test]
#[ignore = "needs Chromium"]
fn a_verdict_is_that_of_the_last_answer() {
    let desk = Desk::new();
    let chromium = &mut opened(&desk, LECTURE);
    assert!(after(chromium, "9 Enter").contains("Right: 9"));
    assert!(after(chromium, "ArrowRight").contains("Right: 9"));
    assert!(after(chromium, "ArrowLeft ArrowLeft 5 Enter").contains("Count again"));
    assert!(after(chromium, "ArrowRight").contains("Answer: 9"));
    assert!(!after(chromium, "ArrowLeft").contains("Count again"));
    assert!(chromium.trouble().is_empty(), "{:?}", chromium.trouble());
}

#[test]
#[ignore = "needs Chromium"]
fn going_on_opens_details_and_marks_a_typed_answer() {
    let desk = Desk::new();
    let chromium = &mut opened(&desk, LECTURE);
    for going_on in ["PageDown", "#next"] {
        let first = after(chromium, "Home");
        assert!(first.contains("Hint") && !first.contains("Three rows."));
        assert!(after(chromium, going_on).contains("Three rows."));
        assert!(after(chromium, &format!("5 {going_on}")).contains("Count again"));
        assert!(after(chromium, &format!("9 {going_on}")).contains("Right: 9"));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn on_a_phone_every_question_of_the_lesson_and_its_reply_are_in_sight() {
    let (desk, mut chromium) = (Desk::new(), Chromium::start());
    desk.export("-o lesson.html --lesson");
    chromium.resize(390, 664);
    chromium.open(&desk.path("lesson.html"), "");
    let asking =
        chromium.eval("[...document.querySelectorAll('section:has(form)')].map((it) => it.id)");
    assert!(asking.as_array().unwrap().len() > 12);
    for id in asking.as_array().unwrap() {
        chromium.eval(&format!("location.hash = {id}"));
        chromium.wait_until(&format!("document.querySelector('.current').id == {id}"));
        for part in [".prompt", ":is(.field, .choice:last-of-type)"] {
            assert!(is_in_sight(&mut chromium, part), "{part} on {id}");
        }
        chromium.eval(
            "{ const form = document.querySelector('.current form');
               form.querySelector('input')?.setRangeText('-999');
               [...form.querySelectorAll('button')].find((it) => it.value != form.dataset.right).click() }",
        );
        assert!(is_in_sight(&mut chromium, ".reply:not([hidden])"), "the reply on {id}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn next_reads_on_to_a_question_under_a_long_text() {
    let desk = Desk::new();
    let long = "Line.\n\n".repeat(40);
    let chromium = &mut opened(&desk, &format!("## Long\n{long}Why?\n- [x] 1"));
    chromium.resize(390, 664);
    assert!(is_in_sight(chromium, ".prose p"));
    while !is_in_sight(chromium, ".field") {
        assert!(!after(chromium, "#next").contains("Answer: 1"));
    }
    assert!(after(chromium, "1 #next").contains("Right: 1"));
    assert!(is_in_sight(chromium, ".answer"));
}
