//! The page as it is read: on a phone, on a desktop and on paper.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::Arc;

use serde_json::json;

use super::Desk;
use super::chromium::Chromium;

const PHONE: (u32, u32) = (390, 844);
const DESKTOP: (u32, u32) = (1280, 720);

/// The text of whatever reaches past the side of its slide or of its own box.
const CUT_OFF: &str =
    "[...document.querySelectorAll('.current, .current :is(pre, .listing, math)')]
    .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.innerText).join()";
/// In pixels, of the type in the table's board.
const TYPE_SIZE: &str = "16.61 * [...document.querySelectorAll('.current .boards > svg')]
    .findLast((view) => view.checkVisibility()).getScreenCTM().a";

fn on_both_screens(chromium: &mut Chromium, mut check: impl FnMut(&mut Chromium)) {
    for (width, height) in [PHONE, DESKTOP] {
        chromium.resize(width, height);
        check(chromium);
    }
    assert!(chromium.trouble().is_empty(), "{:?}", chromium.trouble());
}

fn slide(chromium: &mut Chromium) -> String {
    chromium.eval("document.querySelector('.current').id").as_str().unwrap().into()
}

fn desk_with_lecture() -> Desk {
    let desk = Desk::new();
    let long: String = (1..=70).map(|number| format!("Line{number}.\n\n")).collect();
    desk.write(
        "talk.md",
        &format!("{}\n## Long\n\n{long}## End\n\nBye.\n", include_str!("wide.md")),
    );
    desk.export("-o talk.html --lesson talk.md");
    desk
}

#[test]
#[ignore = "needs Chromium and Poppler"]
fn nothing_is_cut_off_and_the_numbers_can_be_read() {
    let desk = desk_with_lecture();
    desk.export("-o java.html --language java --step 6 --until 6");
    desk.export("-o six.html --random 6x6 --seed 1 --step 16 --until 16");
    desk.export("-o forward.html --approach forward --step 6 --until 6");
    let mut chromium = Chromium::start();
    on_both_screens(&mut chromium, |chromium| {
        for name in ["java.html", "six.html", "forward.html", "talk.html"] {
            chromium.open(&desk.path(name), "");
            assert_eq!(chromium.eval(CUT_OFF), "", "{name}");
            let size = chromium.eval(TYPE_SIZE).as_f64().unwrap();
            assert!(size >= 11.0 || name == "talk.html", "{name}: {size}");
        }
        chromium.press("ArrowRight");
        assert_eq!(chromium.eval(CUT_OFF), "");
        let lines = "const range = new Range(); \
            range.selectNodeContents(document.querySelector('.current th')); \
            range.getClientRects().length";
        assert_eq!(chromium.eval(lines), 1, "a word is broken");
    });

    let paper = chromium.printed(&desk).concat();
    for word in ["endofline", "Representation", "straightforward", "Lastcolumn", "Line70."] {
        assert!(paper.contains(word), "{word}");
    }
    assert!(paper.replace(char::is_whitespace, "").contains("dp[r][c+1])-dungeon[r][c])"));
    chromium.open(&desk.path("java.html"), "");
    let paper = chromium.printed(&desk);
    assert!(paper.len() == 1 && paper[0].contains("calculateMinimumHP"), "{paper:?}");
    assert!(paper[0].contains("return dp[0][0]"), "{paper:?}");
}

#[test]
#[ignore = "needs Chromium"]
fn no_slide_of_the_lesson_is_cut_off_or_names_a_key() {
    let desk = Desk::new();
    desk.export("-o lesson.html --lesson");
    on_both_screens(&mut Chromium::start(), |chromium| {
        chromium.open(&desk.path("lesson.html"), "");
        let cut_off = chromium.eval(&format!(
            "[...document.querySelectorAll('section')].map(() => {{
                const text = {CUT_OFF};
                document.dispatchEvent(new KeyboardEvent('keydown', {{key: 'ArrowRight'}}));
                return text;
            }}).join('')"
        ));
        assert_eq!(cut_off, "");
        let text = chromium.eval("document.querySelector('main').textContent").to_string();
        assert!(["PgDn", "Esc", "hands-on"].iter().all(|word| !text.contains(word)));
    });
}

#[test]
#[ignore = "needs Chromium"]
fn a_link_or_a_reload_keeps_the_place_and_the_language() {
    let desk = desk_with_lecture();
    desk.export("-o split.html --split --speed 0.5");
    desk.export("-o sampled.html --frames 3");
    on_both_screens(&mut Chromium::start(), |chromium| {
        chromium.open(&desk.path("sampled.html"), "#step-6");
        assert_eq!(slide(chromium), "step-7");
        chromium.open(&desk.path("split.html"), "#step-6");
        assert_eq!(slide(chromium), "step-6a");
        chromium.press(" ");
        chromium.reload();
        assert!(!["step-0", "step-6a"].contains(&slide(chromium).as_str()));

        chromium.open(&desk.path("talk.html"), "");
        let was_rust = chromium.text("main").contains("in_rust");
        chromium.click(".current [name=language][aria-pressed=false]");
        chromium.reload();
        assert_ne!(chromium.text("main").contains("in_rust"), was_rust);
    });
}

#[test]
#[ignore = "needs Chromium"]
fn the_keys_do_what_a_reader_expects() {
    let desk = desk_with_lecture();
    on_both_screens(&mut Chromium::start(), |chromium| {
        let press = |chromium: &mut Chromium, keys: &str| {
            keys.split(' ').for_each(|key| chromium.press(key));
            chromium.text("main")
        };
        chromium.open(&desk.path("talk.html"), "#page-3");
        assert!(press(chromium, "5 Enter").contains("Count again"));
        assert!(press(chromium, "9 Enter").contains("Right: 9"));
        assert!(!press(chromium, "ArrowLeft").contains("Count again"));
        press(chromium, "5 Enter ArrowRight");
        assert_eq!(slide(chromium), "page-3-2");

        assert!(press(chromium, "ArrowRight 0").contains("Smaller still"));
        assert!(press(chromium, "1 Enter").contains("Too small"));
        assert!(press(chromium, "1 0").contains("Right: 10"));

        chromium.click("summary");
        chromium.wait_until("document.activeElement.hash == '#page-4'");
        press(chromium, "ArrowDown ArrowDown ArrowDown ArrowUp");
        assert_eq!(chromium.eval("document.activeElement.hash"), "#page-6");
        assert_eq!(slide(chromium), "page-4-2");
        press(chromium, "Enter");

        // Every line is wholly in sight at some time before PageDown leaves the slide.
        chromium.eval("var unread = [...document.querySelectorAll('.current .prose p')]");
        assert_eq!(chromium.eval("unread.length"), 70);
        while slide(chromium) == "page-6" {
            chromium.eval(
                "unread = unread.filter((line) => line.getBoundingClientRect().top < 0 \
                 || line.getBoundingClientRect().bottom > document.querySelector('nav').offsetTop); 0",
            );
            chromium.press("PageDown");
        }
        assert_eq!(chromium.eval("unread.length"), 0);

        // The last listener hears whether the browser would follow the link, and keeps it here.
        chromium.open(&desk.path("talk.html"), "#page-5");
        chromium.eval(
            "onclick = (event) => { window.isFollowed = !event.defaultPrevented; return false }; 0",
        );
        chromium.click(".current .prose a");
        assert_eq!(chromium.eval("isFollowed"), true);
    });
}

#[test]
#[ignore = "needs Chromium"]
fn the_documented_frame_shows_the_boards_and_the_formula() {
    let desk = Desk::new();
    desk.export("-o classic.html");
    let mut manual = include_str!("../../../docs/export.md").lines();
    let frame = manual.find(|line| line.contains("<iframe")).unwrap();
    desk.write("host.html", &format!("<!doctype html>{frame}"));
    on_both_screens(&mut Chromium::start(), |chromium| {
        // The host cannot look into the frame, so the page is opened at the frame's size.
        chromium.open(&desk.path("host.html"), "");
        let [width, height] = ["clientWidth", "clientHeight"].map(|side| {
            chromium.eval(&format!("document.querySelector('iframe').{side}")).as_u64().unwrap()
        });
        chromium.resize(width as u32, height as u32);
        chromium.open(&desk.path("classic.html"), "#step-6");
        let is_in_sight = "document.querySelector('.current .formula').getBoundingClientRect().bottom \
            <= document.querySelector('nav').offsetTop";
        assert_eq!(chromium.eval(is_in_sight), true, "{width}x{height}");
        assert_eq!(chromium.eval(CUT_OFF), "");
    });
}

/// Serves a course page, and the page that it frames, on a free local port. Returns the address.
fn serve(host: String, classic: String) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/", listener.local_addr().unwrap());
    let pages = Arc::new([host, classic]);
    std::thread::spawn(move || {
        // A browser may open a connection and leave it idle, so each has its own thread.
        for mut stream in listener.incoming().flatten() {
            let pages = pages.clone();
            std::thread::spawn(move || {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let request: String = lines.take_while(|line| !line.is_empty()).collect();
                let page = &pages[usize::from(request.starts_with("GET /classic"))];
                let _ = write!(stream, "HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n{page}");
            });
        }
    });
    address
}

/// Only a frame from the same site can scroll its host, and no two files are of one site.
#[test]
#[ignore = "needs Chromium"]
fn the_documented_frame_does_not_scroll_the_page_around_it() {
    let (desk, mut chromium) = (Desk::new(), Chromium::start());
    desk.export("-o classic.html");
    let mut manual = include_str!("../../../docs/export.md").lines();
    let frame = manual.find(|line| line.contains("<iframe")).unwrap();
    let host = format!("<!doctype html><p style='height: 300vh'></p>{frame}");
    let url = serve(host, desk.read("classic.html"));
    chromium.call("Page.navigate", json!({"url": url}));
    chromium.wait_until("document.readyState == 'complete' && frames.length == 1");
    assert_eq!(chromium.eval("frames[0].document.querySelector('.current').id"), "step-6");
    chromium
        .eval("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
    assert_eq!(chromium.eval("scrollY"), 0);
}

#[test]
#[ignore = "needs Chromium"]
fn no_label_of_the_classic_is_too_small_on_a_phone() {
    const SMALLEST_TYPE: &str = "Math.min(...[...document.querySelectorAll('.current *, nav *')]
        .filter((part) => part.checkVisibility() && (part.matches('.boards > svg') || !part.closest('svg')))
        .map((part) => parseFloat(getComputedStyle(part).fontSize) * (part.getScreenCTM?.().a ?? 1)))";
    let (desk, mut chromium) = (Desk::new(), Chromium::start());
    desk.export("-o classic.html");
    chromium.resize(390, 664);
    chromium.open(&desk.path("classic.html"), "");
    for step in 0..=14 {
        let size = chromium.eval(SMALLEST_TYPE).as_f64().unwrap();
        assert!(size >= 11.0, "step {step}: {size}");
        chromium.press("ArrowRight");
    }
}

#[test]
#[ignore = "needs Chromium and Poppler"]
fn a_slide_with_a_long_listing_prints_on_one_page() {
    let (desk, mut chromium) = (Desk::new(), Chromium::start());
    let views =
        ["approach=binary-search step=0..12", "language=rust step=5..7", "language=java step=6"];
    desk.write("talk.md", &views.map(|view| format!("## Code\n> {view}\n\nWords.\n\n")).concat());
    desk.export("-o talk.html --lesson talk.md");
    desk.export("-o search.html --approach binary-search --frames 12");
    desk.export("-o rust.html --language rust");
    for name in ["talk.html", "search.html", "rust.html"] {
        chromium.open(&desk.path(name), "");
        let slides = chromium.eval("document.querySelectorAll('section').length");
        assert_eq!(slides, chromium.printed(&desk).len(), "{name}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_chosen_language_reaches_the_listing_beside_the_boards() {
    let (desk, mut chromium) = (Desk::new(), Chromium::start());
    let code = "```python\np\n```\n```rust\nr\n```";
    desk.write(
        "talk.md",
        &format!("## Code\n{code}\n\n## Boards\n> step=6\n\n## Fixed\n> step=6 language=java"),
    );
    desk.export("-o talk.html --lesson talk.md");
    chromium.resize(DESKTOP.0, DESKTOP.1);
    chromium.open(&desk.path("talk.html"), "");
    chromium.click(".current [value=rust]");
    for (key, words) in [("ArrowRight", "fn calculate"), ("c", "def calculate"), ("End", "int[][]")]
    {
        chromium.press(key);
        let shown = chromium.text("main");
        assert!(shown.contains(words) && shown.matches("calculate").count() == 1, "{shown}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_title_fills_its_page_and_a_link_to_a_heading_is_followed() {
    let (desk, mut chromium) = (Desk::new(), Chromium::start());
    let links = "[a](#the-cost-again) [b](#größe) [c](#the-cost-again-1) [d](#part-two)";
    let pages = "## The cost, again\nx\n\n## Size\n### Größe\n\n## The cost, again\ny\n\n# Part two\n## Last";
    desk.write("talk.md", &format!("# A talk\n{links}\n\n{pages}"));
    desk.export("-o talk.html --lesson talk.md");
    chromium.resize(DESKTOP.0, DESKTOP.1);
    for link in 1..=4 {
        chromium.open(&desk.path("talk.html"), "");
        let title = chromium.eval("document.querySelector('h2').getBoundingClientRect().toJSON()");
        assert!(title["top"].as_f64() > Some(150.0) && title["height"].as_f64() > Some(60.0));
        chromium.click(&format!(".prose a:nth-of-type({link})"));
        assert_eq!(slide(&mut chromium), format!("page-{}", link + 1));
    }
}
