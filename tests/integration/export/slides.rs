use super::Desk;

#[test]
fn a_number_in_the_name_gives_a_file_for_each_step() {
    let desk = Desk::new();
    desk.export("-o step-%02d.svg");
    assert_eq!(
        desk.names(),
        (0..=14).map(|step| format!("step-{step:02}.svg")).collect::<Vec<_>>()
    );
    desk.export("-o one.svg --step 6");
    assert!(desk.read("one.svg") == desk.read("step-06.svg"));

    let desk = Desk::new();
    desk.export("-o %d.png --split --step 9 --until 10 --scale 0.25");
    assert_eq!(desk.names(), ["10.png", "9a.png", "9b.png", "9c.png"]);
}

#[test]
fn numbered_slides_sort_in_order_past_99() {
    let desk = Desk::new();
    desk.export("-o s-%02d.svg --random 10x10 --seed 1 --step 98 --until 101");
    assert_eq!(desk.names(), ["s-098.svg", "s-099.svg", "s-100.svg", "s-101.svg"]);

    let desk = Desk::new();
    let pages: String = (1..=101).map(|page| format!("## Page\n\nText{page}.\n\n")).collect();
    desk.write("talk.md", &pages);
    desk.export("-o s-%02d.svg --lesson talk.md --size 40x14");
    for (name, page) in desk.names().iter().zip(1..=101) {
        assert!(desk.read(name).contains(&format!("Text{page}.")), "{name}");
    }
}

#[test]
fn a_glyph_that_the_font_lacks_is_named_once() {
    let desk = Desk::new();
    desk.write("talk.md", "## One\n\nGröße, Ω and 龙.\n\n## Two\n\n龙 again.\n");
    let notes = desk.export("-o %d.png --lesson talk.md --scale 0.25");
    assert_eq!(notes.matches("lacks 龙 (U+9F99).").count(), 1, "{notes}");
    assert_eq!(desk.export("-o %d.svg --lesson talk.md"), "");
}

/// The green of each pixel, row by row.
fn greens(desk: &Desk, name: &str) -> Vec<Vec<u8>> {
    let file = std::io::BufReader::new(std::fs::File::open(desk.path(name)).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut channels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut channels).unwrap();
    let green = |row: &[u8]| row.chunks(frame.color_type.samples()).map(|pixel| pixel[1]).collect();
    channels.chunks(frame.line_size).map(green).collect()
}

#[test]
fn a_default_slide_has_margins() {
    let desk = Desk::new();
    desk.export("-o a.png --step 6");
    let rows = greens(&desk, "a.png");
    let is_bare = |pixels: &[u8]| pixels.iter().all(|&pixel| pixel == rows[0][0]);
    assert!(rows[..36].iter().chain(&rows[1080 - 36..]).all(|row| is_bare(row)));
    assert!(rows.iter().all(|row| is_bare(&row[..64]) && is_bare(&row[1920 - 64..])));
    assert!(!is_bare(&rows[540]));
}

#[test]
fn a_slide_has_the_whole_listing() {
    let desk = Desk::new();
    for language in ["python", "cpp", "java", "rust"] {
        desk.export(&format!("-o a.svg --force --step 6 --size 128x36 --language {language}"));
        let svg = desk.read("a.svg");
        let document = roxmltree::Document::parse(&svg).unwrap();
        let texts = document.descendants().filter(|node| node.is_text());
        let text: String = texts.filter_map(|node| node.text()).collect();
        assert!(text.contains("calculate") && text.contains("dp[0][0]"), "{language}: {text}");
        assert!(!text.contains('…'), "{language}: {text}");
    }
}

#[test]
fn the_boards_alone_have_no_words_under_them() {
    let desk = Desk::new();
    desk.export("-o all.svg --step 6");
    desk.export("-o boards.svg --step 6 --boards");
    for words in ["Step 6/14", "Going down"] {
        assert!(desk.read("all.svg").contains(words) && !desk.read("boards.svg").contains(words));
    }
    assert!(desk.read("boards.svg").contains("Dungeon"));
}

#[test]
fn the_page_of_the_classic_is_small() {
    let desk = Desk::new();
    desk.export("-o run.html");
    let page = desk.read("run.html");
    assert_eq!(page.matches("<section").count(), 15);
    assert!(page.len() < 300_000, "{}", page.len());
}

/// librsvg is given a long line, and must end it where the built-in font does.
#[test]
#[ignore = "needs rsvg-convert"]
fn librsvg_draws_the_svg_as_the_png_is_drawn() {
    let desk = Desk::new();
    desk.export("-o ours.png --step 6 --size 112x28 --scale 1.25");
    desk.export("-o a.svg --step 6 --size 112x28");
    desk.run("rsvg-convert", "--width 2240 -o theirs.png a.svg", 0);
    // The green of each 20 by 40 cell within the margins, summed.
    let [ours, theirs] = [("ours.png", 80, 40), ("theirs.png", 0, 0)].map(|(name, left, top)| {
        let rows = greens(&desk, name);
        let mut cells = vec![0_i64; 112 * 28];
        for (y, row) in rows[top..][..28 * 40].iter().enumerate() {
            for (x, &green) in row[left..][..112 * 20].iter().enumerate() {
                cells[y / 40 * 112 + x / 20] += i64::from(green);
            }
        }
        cells
    });
    let worst =
        ours.iter().zip(theirs).map(|(ours, theirs)| (ours - theirs).abs() / (20 * 40)).max();
    // Heavy lines differ by 19, and text that is 0.4 of a column out differs by 74.
    assert!(worst < Some(30), "{worst:?}");
}

#[test]
fn the_page_of_the_whole_lesson_is_small_and_has_every_page() {
    let desk = Desk::new();
    desk.export("-o lesson.html --lesson");
    let (page, source) = (desk.read("lesson.html"), desk.dungeon("lesson --print"));
    let mut pages = 1..=source.matches("\n## ").count();
    assert!(pages.all(|number| page.contains(&format!(r#"<section id="page-{number}""#))));
    assert!(page.len() < 2_000_000, "{}", page.len());
}

#[test]
fn a_lecture_gives_a_slide_for_each_beat_and_loses_no_text() {
    let desk = Desk::new();
    let long: String = (1..=40).map(|number| format!("Line{number}.\n\n")).collect();
    desk.write("talk.md", &format!("{}\n## Long\n\n{long}", include_str!("lecture.md")));
    desk.export("-o %02d.svg --lesson talk.md");
    let slides: Vec<_> = desk
        .names()
        .iter()
        .filter(|name| name.ends_with("svg"))
        .map(|name| desk.read(name))
        .collect();
    assert!(slides.iter().all(|slide| roxmltree::Document::parse(slide).is_ok()));
    let first_with = |text: &str| slides.iter().position(|slide| slide.contains(text)).expect(text);
    let order = ["How much does", "He ends with 1", "Forwards", "Answer: Backwards", "Nine ways"];
    assert!(order.map(first_with).is_sorted_by(|a, b| a < b));
    assert!((1..=40).map(|number| first_with(&format!("Line{number}."))).is_sorted());
}

#[test]
fn the_words_of_a_text_slide_are_large_enough_to_project() {
    let desk = Desk::new();
    desk.write("talk.md", "# HHHHHHHHHH\n\nT\n\n## T\n\nHHHHHHHHHHHHHHHHHHHHHHHHHHHHHH\n");
    desk.export("-o %d.png --lesson talk.md --present");
    for name in ["1.png", "2.png"] {
        let rows = greens(&desk, name);
        assert_eq!((rows[0].len(), rows.len()), (1920, 1080));
        // Only a row of H's crosses so many strokes.
        let edges =
            |row: &Vec<u8>| row.windows(2).filter(|it| (it[0] > 128) != (it[1] > 128)).count();
        let letter_height = rows.iter().filter(|row| edges(row) >= 40).count();
        assert!(letter_height >= 28, "{name}: {letter_height}");
    }
}
