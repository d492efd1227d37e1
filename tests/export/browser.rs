use serde_json::json;

use crate::Desk;
use crate::chromium::Chromium;

const HEADING: &str = ".current h2";

/// The text of each printed page.
fn printed(desk: &Desk, chromium: &mut Chromium) -> Vec<String> {
    chromium.print(&desk.path("a.pdf"));
    desk.run("pdftotext", "a.pdf -", 0).split_terminator('\u{c}').map(String::from).collect()
}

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

    let pages = printed(&desk, &mut chromium);
    assert_eq!(pages.len(), 15);
    assert!(pages.iter().zip(0..).all(|(page, step)| page.contains(&format!("Step {step}/14"))));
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
        let pages = printed(&desk, &mut chromium);
        assert!((31..=38).contains(&pages.len()), "{size}: {}", pages.len());
        for (page, number) in pages[..30].iter().zip(1..) {
            let parts = [&format!("Exercise {number}\n"), "Name", "Minimum starting health"];
            assert!(parts.iter().all(|part| page.contains(part)) && !page.contains("Answer"));
        }
        // An answer's seed stands under its table, so one that split would part from its heading.
        let is_whole =
            |page: &String| page.matches("health:").count() == page.matches("seed").count();
        assert!(pages[30].starts_with("Answer key") && pages[30..].iter().all(is_whole));
    }
    assert!(chromium.trouble().is_empty(), "{:?}", chromium.trouble());
}
