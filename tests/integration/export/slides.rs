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
    desk.export("-o ours.png --step 6 --size 96x30");
    desk.export("-o a.svg --step 6 --size 96x30");
    desk.run("rsvg-convert", "--width 1920 -o theirs.png a.svg", 0);
    let [ours, theirs] = ["ours.png", "theirs.png"].map(|name| {
        let file = std::io::BufReader::new(std::fs::File::open(desk.path(name)).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut channels = vec![0; reader.output_buffer_size().unwrap()];
        let samples = reader.next_frame(&mut channels).unwrap().color_type.samples();
        // The green of each 20 by 40 cell, summed.
        let mut cells = vec![0_i64; 96 * 30];
        for (index, pixel) in channels.chunks(samples).enumerate() {
            cells[index / 1920 / 40 * 96 + index % 1920 / 20] += i64::from(pixel[1]);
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
    let pages = 1..=source.matches("\n## ").count();
    assert!({ pages }.all(|number| page.contains(&format!(r#"<section id="page-{number}""#))));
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
