use serde_json::json;

use super::Desk;
use super::chromium::Chromium;

const HEADING: &str = ".current h2";

#[test]
#[ignore = "needs Chromium and Poppler"]
fn a_run_steps_links_plays_fits_and_prints() {
    let (desk, mut chromium) = (Desk::new(), Chromium::start());
    desk.export("-o run.html --speed 20");
    chromium.resize(1280, 720);
    chromium.open(&desk.path("run.html"), "#step-5");
    chromium.press("ArrowRight");
    let shown = chromium.text("main");
    assert!(shown.contains("Step 6/14") && shown.contains("= 11") && !shown.contains("Step 5/14"));
    assert!(chromium.text("[aria-live]").contains("Going down needs 1"));
    assert_eq!(chromium.eval("location.hash"), "#step-6");
    assert_eq!(chromium.eval("document.querySelectorAll('.boards:has(svg)').length"), 1);
    assert_eq!(chromium.eval("document.querySelector('.boards g').getBBox().width > 500"), true);

    for (key, step) in [("PageDown", 7), ("PageUp", 6), ("ArrowLeft", 5), ("End", 14), ("Home", 0)]
    {
        chromium.press(key);
        assert!(chromium.text(HEADING).starts_with(&format!("Step {step}/")), "{key}");
    }
    let walk = "#contents li:last-child a";
    for (target, step) in [("#next", 1), ("#scrubber", 7), ("#back", 6), ("summary", 6), (walk, 10)]
    {
        chromium.click(target);
        assert!(chromium.text(HEADING).starts_with(&format!("Step {step}/")), "{target}");
    }
    chromium.click("#play");
    chromium.wait_until("location.hash == '#step-14'");
    assert!(chromium.text("main").contains("Minimum starting health: 7"));
    chromium.eval("location.hash = '#step-3'");
    chromium.wait_until("document.querySelector('.current').id == 'step-3'");

    for (width, height) in [(360, 740), (740, 360), (1024, 768), (3840, 2160)] {
        chromium.resize(width, height);
        for part in [".current .boards", ".current .formula", "nav"] {
            let area = format!("document.querySelector('{part}').getBoundingClientRect().toJSON()");
            let area = chromium.eval(&area);
            let [right, bottom] =
                ["right", "bottom"].map(|edge| area[edge].as_f64().unwrap() as u32);
            assert!(right <= width && bottom <= height, "{part} at {width}x{height}: {area}");
        }
    }
    let [dark, light] = ["dark", "light"].map(|value| {
        let features = json!({"features": [{"name": "prefers-color-scheme", "value": value}]});
        chromium.call("Emulation.setEmulatedMedia", features);
        chromium.eval("+getComputedStyle(document.documentElement).backgroundColor.match(/\\d+/)")
    });
    assert!(dark.as_u64() < Some(64) && light.as_u64() > Some(192));

    let pages = chromium.printed(&desk);
    assert_eq!(pages.len(), 15);
    assert!(pages.iter().zip(0..).all(|(page, step)| page.contains(&format!("Step {step}/14"))));
    // A board is cut into tiles, so column numbers come between the pieces of its title.
    for page in &pages {
        let letters: String = page.chars().filter(char::is_ascii_alphabetic).collect();
        assert!(letters.contains("healthneededonentering"), "no boards on this page: {page}");
    }
    assert!(desk.run("pdfinfo", "a.pdf", 0).contains("960 x 540 pts"));
    assert!(chromium.trouble().is_empty(), "{:?}", chromium.trouble());
}

#[test]
#[ignore = "needs Chromium and Poppler"]
fn thirty_students_get_a_page_each_and_the_key_is_compact() {
    let (desk, mut chromium) = (Desk::new(), Chromium::start());
    for size in ["4x4", "15x15"] {
        let name = format!("{size}.html");
        desk.export(&format!("--worksheet -o {name} --random {size} --count 30 --seed 1"));
        chromium.open(&desk.path(&name), "");
        let pages = chromium.printed(&desk);
        assert_eq!(pages.len(), 30, "{size}");
        for (page, number) in pages.iter().zip(1..) {
            let parts = [&format!("Exercise {number}\n"), "Name", "Minimum starting health"];
            assert!(parts.iter().all(|part| page.contains(part)) && !page.contains("Answer"));
        }
        chromium.open(&desk.path(&format!("{size}-key.html")), "");
        let pages = chromium.printed(&desk);
        assert!(pages.len() <= 10, "{size}: {}", pages.len());
        // An answer's seed stands under its table, so one that split would part from its heading.
        let is_whole =
            |page: &String| page.matches("health:").count() == page.matches("seed ").count();
        assert!(pages[0].starts_with("Answer key") && pages.iter().all(is_whole));
    }
    assert!(chromium.trouble().is_empty(), "{:?}", chromium.trouble());
}

#[test]
#[ignore = "needs Chromium and Poppler"]
fn a_lectures_questions_are_answered_and_its_text_stays_text() {
    let (desk, mut chromium) = (Desk::new(), Chromium::start());
    desk.write("my talk.md", include_str!("lecture.md"));
    desk.export("-o talk.html --lesson 'my talk.md'");
    chromium.resize(1280, 720);
    chromium.open(&desk.path("talk.html"), "");
    assert_eq!(chromium.eval("document.title"), r#"</title><img src=x> & "more""#);
    assert_eq!(chromium.eval("document.images.length + document.scripts.length"), 1);
    assert!(chromium.text("main").contains("<b>tags</b> and <img src=y onerror=alert(1)> stays"));

    for (typed, reply) in
        [("5", "end with 0"), ("-40", "Add up"), ("5x", "whole number"), ("06", "Right: 6")]
    {
        assert!(!chromium.text("main").contains(reply), "{typed}");
        typed.chars().for_each(|key| chromium.press(&key.to_string()));
        chromium.press("Enter");
        assert!(chromium.text("main").contains(reply), "{typed}");
        assert!(chromium.text("[aria-live]").contains(reply), "{typed}");
    }
    assert!(chromium.text("main").contains("dp[0][0] = "));

    chromium.press("PageDown");
    chromium.click(".current .choice");
    assert!(chromium.text("main").contains("No. Those cells are empty."));
    chromium.press("2");
    assert!(chromium.text("main").contains("Right: Backwards"));

    chromium.press("ArrowRight");
    assert!(
        chromium.text("main").contains("in_python") && !chromium.text("main").contains("in_rust")
    );
    chromium.press("c");
    assert!(
        chromium.text("main").contains("in_rust") && !chromium.text("main").contains("in_python")
    );

    chromium.press("ArrowRight");
    assert!(chromium.text("main").contains("Fill it in."));
    for (cell, need) in [("dp[0][1]", "4"), ("dp[0][0]", "6")] {
        assert!(chromium.text("main").contains(&format!("What is {cell}?")));
        chromium.press(need);
        chromium.press("Enter");
        assert!(chromium.text("main").contains(&format!("Right: {need}")));
        chromium.press("ArrowRight");
    }
    assert!(
        chromium.text("main").contains("binary-search")
            && !chromium.text("main").contains("waiting")
    );
    assert!(chromium.trouble().is_empty(), "{:?}", chromium.trouble());
}

#[test]
#[ignore = "needs Chromium and Poppler"]
fn the_whole_lesson_prints_a_slide_a_page() {
    let (desk, mut chromium) = (Desk::new(), Chromium::start());
    desk.export("-o lesson.html --lesson");
    chromium.open(&desk.path("lesson.html"), "");
    let slides = chromium.eval("document.querySelectorAll('section').length");
    assert_eq!(slides, chromium.printed(&desk).len());
    assert!(chromium.trouble().is_empty(), "{:?}", chromium.trouble());
}

/// Course sites embed a page with the least rights that let a script run.
#[test]
#[ignore = "needs Chromium"]
fn it_steps_in_a_sandboxed_frame() {
    let (desk, mut chromium) = (Desk::new(), Chromium::start());
    desk.export("-o run.html");
    // The host cannot look into the frame, so the frame's copy reports to it.
    let report = "<script>setInterval(() => parent.postMessage(document.querySelector('.current')?.id, '*'), 10)</script>";
    desk.write("framed.html", &(desk.read("run.html") + report));
    desk.write(
        "host.html",
        "<script>var at; onmessage = (event) => at = event.data</script>\
         <iframe sandbox=allow-scripts src=framed.html#step-6 width=700 height=440></iframe>",
    );
    chromium.open(&desk.path("host.html"), "");
    chromium.wait_until("at == 'step-6'");
    chromium.eval("frames[0].focus()");
    chromium.press("ArrowRight");
    chromium.wait_until("at == 'step-7'");
}
