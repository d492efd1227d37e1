use std::collections::HashSet;

use super::Desk;

type Rooms = Vec<Vec<i64>>;

/// The dungeons on the students' sheets.
fn dungeons(html: &str) -> Vec<Rooms> {
    tables_after(html, "<caption>The dungeon")
}

/// The first table after each `mark`.
fn tables_after(html: &str, mark: &str) -> Vec<Rooms> {
    let cell = |cell: &str| cell.split(['<', '>']).nth(1).unwrap().parse().unwrap();
    let row = |row: &str| row.split("<td").skip(1).map(cell).collect();
    let dungeon = |rest: &str| {
        rest.split("</table>").next().unwrap().split("<tr>").skip(2).map(row).collect()
    };
    html.split(mark).skip(1).map(dungeon).collect()
}

/// The lowest and the last running total of every route from this room.
fn routes(rooms: &Rooms, row: usize, col: usize) -> Vec<(i64, i64)> {
    let Some(&room) = rooms.get(row).and_then(|row| row.get(col)) else { return Vec::new() };
    if (row + 1, col + 1) == (rooms.len(), rooms[0].len()) {
        return vec![(room, room)];
    }
    let onward = [routes(rooms, row + 1, col), routes(rooms, row, col + 1)].concat();
    onward.into_iter().map(|(lowest, last)| (room + lowest.min(0), room + last)).collect()
}

#[test]
fn every_dungeon_that_we_pick_differs_needs_the_clamp_and_has_the_right_key() {
    for (source, count) in [("6x6", 4), ("4x4 --seed 1", 30)] {
        let desk = Desk::new();
        desk.export(&format!("--worksheet -o a.html --random {source} --count {count}"));
        let [sheets, key] = &["a.html", "a-key.html"].map(|name| desk.read(name));
        assert!(!sheets.contains("seed") && sheets.matches("Name <span>").count() == count);
        assert_eq!(dungeons(sheets).into_iter().collect::<HashSet<_>>().len(), count);
        for (rooms, given) in dungeons(sheets).iter().zip(key.split("health: ").skip(1)) {
            let routes = routes(rooms, 0, 0);
            let need = |total: fn(&(i64, i64)) -> i64| {
                (1 - routes.iter().map(total).max().unwrap()).max(1)
            };
            assert_ne!(need(|route| route.0), need(|route| route.1), "{rooms:?}");
            assert!(given.starts_with(&format!("{}<", need(|route| route.0))), "{rooms:?}");
        }
    }
}

/// The health needed so far, and the sum so far, of the one arrival kept in each room.
fn forward_table(rooms: &Rooms) -> Vec<Vec<(i64, i64)>> {
    let mut kept = vec![vec![(1, 0); rooms[0].len()]; rooms.len()];
    for (row, values) in rooms.iter().enumerate() {
        for (col, room) in values.iter().enumerate() {
            let above = row.checked_sub(1).map(|row| kept[row][col]);
            let left = col.checked_sub(1).map(|col| kept[row][col]);
            let enter = |(need, sum): (i64, i64)| (need.max(1 - sum - room), sum + room);
            let arrivals = above.into_iter().chain(left).map(enter);
            let best = arrivals.min_by_key(|&(need, sum)| (need, -sum));
            kept[row][col] = best.unwrap_or(enter((1, 0)));
        }
    }
    kept
}

/// The first room of the optimal path whose kept arrival cannot finish with the right answer,
/// unless the forward table is right in the end.
fn where_forward_goes_wrong(rooms: &Rooms) -> Option<(usize, usize)> {
    let need = |row, col| routes(rooms, row, col).iter().map(|route| (1 - route.0).max(1)).min();
    let answer = need(0, 0)?;
    let kept = forward_table(rooms);
    if kept.last()?.last()?.0 == answer {
        return None;
    }
    let (mut row, mut col) = (0, 0);
    loop {
        let [down, right] =
            [need(row + 1, col), need(row, col + 1)].map(|it| it.unwrap_or(i64::MAX));
        let (need_so_far, sum) = kept[row][col];
        if need_so_far.max(down.min(right) - sum) > answer {
            return Some((row, col));
        }
        if down <= right { row += 1 } else { col += 1 }
    }
}

#[test]
fn a_sheet_asks_where_a_forward_table_goes_wrong_exactly_when_it_does() {
    for (source, wrong_ones) in [
        ("--example classic", 0..=0),
        ("--example forward-trap", 1..=1),
        ("--random 5x5 --seed 1 --count 20 --trap forward", 20..=20),
        ("--random 4x4 --seed 1 --count 20", 0..=19),
    ] {
        let desk = Desk::new();
        desk.export(&format!("--worksheet -o a.html {source}"));
        desk.export(&format!("--worksheet -o a.md {source}"));
        let rooms: Vec<_> =
            dungeons(&desk.read("a.html")).iter().map(where_forward_goes_wrong).collect();
        assert!(wrong_ones.contains(&rooms.iter().flatten().count()), "{source}");
        for format in ["html", "md"] {
            let [sheets, key] = ["a", "a-key"].map(|name| desk.read(&format!("{name}.{format}")));
            let sheets = sheets.split("Exercise ").skip(1);
            let answers = key.split("Answer ").skip(2);
            for ((sheet, answer), room) in sheets.zip(answers).zip(&rooms) {
                assert_eq!(sheet.contains("In which room"), room.is_some(), "{sheet}");
                let told =
                    answer.split_once("wrong in room ").map(|(_, rest)| rest[..5].to_owned());
                assert_eq!(told, room.map(|(row, col)| format!("({row},{col})")), "{answer}");
            }
        }
    }
}

#[test]
fn the_sheets_that_we_pick_defeat_the_forward_table_and_are_about_equally_hard() {
    let desk = Desk::new();
    let notes = desk.export("--worksheet -o a.html --random 6x6 --count 5");
    let clamped_cells = |rooms: &Rooms| {
        let cells = (0..36).map(|index| (index / 6, index % 6));
        let need = |row, col| routes(rooms, row, col).iter().map(|it| (1 - it.0).max(1)).min();
        let next = |row, col| need(row + 1, col).into_iter().chain(need(row, col + 1)).min();
        cells.filter(|&(row, col)| next(row, col).unwrap_or(1) - rooms[row][col] < 1).count()
    };
    let dungeons = dungeons(&desk.read("a.html"));
    let mut counts: Vec<_> = dungeons.iter().map(clamped_cells).collect();
    counts.sort();
    assert!(counts[4] - counts[0] <= 3, "{counts:?} {notes}");
    assert!(dungeons.iter().all(|rooms| where_forward_goes_wrong(rooms).is_some()), "{notes}");
}

#[test]
fn a_seed_and_a_count_give_the_same_sheets_in_every_release() {
    let desk = Desk::new();
    desk.export("--worksheet -o a.md --random 4x4 --seed 7 --count 6");
    let key = desk.read("a-key.md");
    let seeds: Vec<_> =
        key.lines().filter_map(|line| Some(line.split_once(": seed ")?.1)).collect();
    assert_eq!(seeds, ["12", "15", "17", "18", "19", "21"]);
}

#[test]
fn the_note_makes_the_same_worksheet_again() {
    let desk = Desk::new();
    let note = desk.export("-o first.md --random 3x3 --count 4 --max 7");
    desk.export(&format!("-o again.md {}", note.split_once("again: ").unwrap().1));
    assert_eq!(desk.read("first.md"), desk.read("again.md"));
    assert_eq!(desk.read("first-key.md"), desk.read("again-key.md"));
}

#[test]
fn the_questions_give_away_no_answer_and_no_way_to_one() {
    for source in ["--random 4x4 --seed 4711", "--example forward-trap", "--random 6x6 --count 2"] {
        for format in ["html", "md"] {
            let desk = Desk::new();
            let notes = desk.export(&format!("--worksheet --worked -o hw.{format} {source}"));
            assert!(notes.contains(&format!("The answer key is in hw-key.{format}.")), "{notes}");
            let sheets = desk.read(&format!("hw.{format}"));
            for secret in ["seed", "4711", "forward-trap", "Answer", "Worked", "→", "↓"] {
                assert!(!sheets.contains(secret), "{source}: {secret}");
            }
            assert!(desk.read(&format!("hw-key.{format}")).contains("Answer 1"));
        }
    }
}

#[test]
fn markdown_is_the_same_with_and_without_the_option_and_listed_seeds_are_taken_as_they_are() {
    let desk = Desk::new();
    desk.export("-o a.md --random 4x4 --seed 7 --count 9");
    // Had a byte of either file changed, this would be refused.
    desk.export("-o a.md --random 4x4 --seed 7 --count 9 --worksheet");

    desk.export("--worksheet -o b.html --random 4x4 --seeds 9,7,8");
    let generated = [9, 7, 8].map(|seed| desk.dungeon(&format!("generate 4x4 --seed {seed}")));
    let generated = generated.map(|json| serde_json::from_str::<Rooms>(&json).unwrap());
    assert_eq!(dungeons(&desk.read("b.html")), generated);
}

#[test]
fn a_range_with_no_use_for_the_clamp_is_noted() {
    let notes = Desk::new().export("--worksheet -o a.html --random 3x3 --count 2 --max -1");
    assert!(notes.contains("2 exercises can be solved without the clamp"), "{notes}");
}

#[test]
fn a_file_of_several_dungeons_gives_a_sheet_for_each() {
    let desk = Desk::new();
    desk.write("&amp;set.txt", "[[-2,3],[1,-5]]\n\n[[4]]\n\n[[1,-4,3]]\n");
    desk.export("'&amp;set.txt' --worksheet -o all.html");
    let expected = [vec![vec![-2, 3], vec![1, -5]], vec![vec![4]], vec![vec![1, -4, 3]]];
    assert_eq!(dungeons(&desk.read("all.html")), expected);
    assert!(desk.read("all-key.html").contains("&amp;amp;set.txt"));
    desk.export("'&amp;set.txt' --worksheet --case 2 -o one.html");
    assert_eq!(dungeons(&desk.read("one.html")), expected[1..2]);
    desk.export("'&amp;set.txt' -o all.md");
    assert_eq!(desk.read("all.md").matches("## Exercise").count(), 3);
}

/// Every code of a set that `text` has.
fn codes(text: &str) -> Vec<&str> {
    text.split("Set ").skip(1).map(|rest| &rest[..5]).collect()
}

#[test]
fn every_sheet_and_the_key_carry_one_code_which_another_set_does_not() {
    let desk = Desk::new();
    let mut seen = Vec::new();
    for (format, seeds) in [("html", "1,2,3"), ("md", "1,2,3"), ("html", "1,2,4"), ("md", "2,1,3")]
    {
        desk.export(&format!("--worksheet -o a.{format} --random 4x4 --seeds {seeds} --force"));
        let [sheets, key] = ["a", "a-key"].map(|name| desk.read(&format!("{name}.{format}")));
        let code = codes(&key)[0];
        assert_eq!(codes(&sheets), [code; 3]);
        assert!(codes(&key).iter().all(|&other| other == code));
        seen.push(code.to_owned());
    }
    assert_eq!(seen[0], seen[1]);
    assert_eq!(seen.iter().collect::<HashSet<_>>().len(), 3);
}

#[test]
fn the_code_comes_from_the_rooms_and_not_from_the_seed() {
    let desk = Desk::new();
    desk.export("-o seeded.md --random 4x4 --seed 7");
    desk.write("rooms.json", &desk.dungeon("generate 4x4 --seed 7"));
    desk.export("-o read.md rooms.json");
    assert_eq!(desk.read("seeded.md"), desk.read("read.md"));
    // Printed sheets rely on this in every release.
    desk.export("-o classic.md --example classic");
    assert_eq!(codes(&desk.read("classic.md")), ["GMFXB"]);
}

#[test]
fn the_key_shows_each_dungeon() {
    let desk = Desk::new();
    desk.export("--worksheet -o a.html --random 3x4 --seeds 1,2,3");
    assert_eq!(
        tables_after(&desk.read("a-key.html"), "<h2>Answer"),
        dungeons(&desk.read("a.html"))
    );

    desk.export("-o a.md --random 3x4 --seeds 1,2,3");
    let grids = |name| -> Vec<String> {
        let text = desk.read(name);
        let grid = |rest: &str| rest.split("\n\n").next().unwrap().into();
        text.split("The dungeon:\n\n").skip(1).map(grid).collect()
    };
    assert_eq!((grids("a-key.md").len(), grids("a-key.md")), (3, grids("a.md")));
}

/// Runs the `dungeon export` command that is in `text`, and gives the sheets that it writes.
fn made_again(desk: &Desk, text: &str) -> String {
    let options =
        text.lines().find_map(|line| line.trim().strip_prefix("dungeon export ")).unwrap();
    desk.export(&format!("{} --force", options.replace("&quot;", "\"").replace("&amp;", "&")));
    desk.read(options.split(' ').nth(2).unwrap())
}

#[test]
fn the_command_in_the_key_makes_the_set_again() {
    let desk = Desk::new();
    desk.write("our &set.txt", "[[-2,3],[1,-5]]\n\n[[4]]\n");
    for source in [
        "--random 4x4 --seeds 5,3 --difficulty tricky",
        "--random 3x5 --count 3 --seed 9 --min -5 --difficulty hard",
        "--example forward-trap",
        "[[-1,2]]",
        "'our &set.txt'",
        "'our &set.txt' --case 2",
    ] {
        for format in ["html", "md"] {
            desk.export(&format!("--worksheet -o a.{format} {source} --force"));
            let again = made_again(&desk, &desk.read(&format!("a-key.{format}")));
            assert_eq!(again, desk.read(&format!("a.{format}")), "{source}");
        }
    }
}

#[test]
fn replacing_a_set_with_other_dungeons_is_told_and_can_be_undone() {
    for format in ["html", "md"] {
        let desk = Desk::new();
        let line = format!("--worksheet -o hw.{format} --random 4x4 --count 3 --seed");
        desk.export(&format!("{line} 1"));
        let printed = desk.read(&format!("hw.{format}"));
        let refusal = desk.refusal(&format!("{line} 99"));
        assert!(
            refusal.contains("The dungeons will differ") && refusal.contains(codes(&printed)[0])
        );
        let notes = desk.export(&format!("{line} 99 --force"));
        assert_eq!(made_again(&desk, &notes), printed);
    }
}

#[test]
fn adding_the_worked_steps_to_the_same_set_does_not_say_that_it_differs() {
    let desk = Desk::new();
    let line = "--worksheet -o hw.html --random 4x4 --seeds 1,2";
    desk.export(line);
    let refusal = desk.refusal(&format!("{line} --worked"));
    assert!(refusal.contains("hw-key.html already exists") && !refusal.contains("differ"));
}
