use super::*;

/// Each candidate as JSON, or the cause that breaks it. Its choices must select that same dungeon.
#[track_caller]
fn offered(text: &str) -> Vec<String> {
    let shown = ambiguity(text).candidates.into_iter().map(|candidate| match candidate.reading {
        Ok(Reading { dungeon, .. }) => {
            assert_eq!(reading(text, candidate.choices).dungeon, dungeon, "{text}");
            dungeon.to_string()
        }
        Err(cause) => {
            assert!(refusal(text, candidate.choices).contains(&cause), "{text}");
            cause
        }
    });
    shown.collect()
}

#[test]
fn a_size_or_a_row() {
    assert_eq!(offered("1 2\n-5 6"), ["[[1,2],[-5,6]]", "[[-5,6]]"]);
    assert_eq!(offered("2 1 -5 6"), ["[[2,1,-5,6]]", "[[-5],[6]]"]);
    assert_eq!(offered("1 2 1 -5 6"), ["[[1,2,1,-5,6]]", "[[-5],[6]]"]);
    assert_eq!(offered("1\n2\n-5\n6"), ["[[1],[2],[-5],[6]]", "[[-5,6]]"]);
    assert_eq!(reading("[2, 1, -5, 6]", Choices::default()).dungeon, dungeon(&[[2, 1, -5, 6]]));
    assert_eq!(reading("3 2\n-5 6", Choices::default()).dungeon, dungeon(&[[3, 2], [-5, 6]]));
    assert!(refusal("1 2 3", first_line(FirstLine::Size)).contains("not a size line"));
}

#[test]
fn a_last_room_or_the_answer() {
    assert_eq!(offered("1 1\nOutput:\n7"), ["[[1,1]]", "[[7]]"]);
    assert_eq!(offered("[1]\n[2]\n[2]\nOutput:\n7"), ["[[1],[2],[2]]", "[[7]]"]);
}

#[test]
fn labels_or_rooms() {
    assert_eq!(offered("0,1,2\n-8,5,0"), ["[[0,1,2],[-8,5,0]]", "[[-8,5,0]]"]);
    assert_eq!(offered("row,a\n1,-8\n2,14"), ["[[1,-8],[2,14]]", "[[-8],[14]]"]);
    assert_eq!(reading("1,2\n-8,5", first_line(FirstLine::Labels)).dungeon, dungeon(&[[-8, 5]]));
    assert!(reading("0,1\n-8,5", Choices::default()).notes[0].contains("numbers the columns"));
}

#[test]
fn a_title_or_a_row_with_a_typo() {
    for (text, line, word) in [
        ("level 2\n-8 5\n14 -6", 1, "level"),
        ("Week one,4\n-8,5\n14,-6", 1, "Week one"),
        ("-8 5\n14 -6\nTotal 5", 3, "Total"),
    ] {
        let cause = format!("\"{word}\" is not a whole number");
        assert_eq!(offered(text), ["[[-8,5],[14,-6]]", &cause]);
        let question = format!("line {line} can be a title, or a row in which {cause}");
        assert_eq!(ambiguity(text).question, question);
    }
    assert_eq!(offered("Round 4 finals\n-8 5 0")[0], "[[-8,5,0]]");
    let labelled = reading("level 2\n-8 5\n14 -6", first_line(FirstLine::Labels));
    assert_eq!(labelled.dungeon, dungeon(&[[-8, 5], [14, -6]]));
    for heading in ["Case 2", "sample input", "input 1", "Dungeon 2"] {
        let read = reading(&format!("{heading}\n-8 5\n14 -6"), Choices::default());
        assert_eq!(read.dungeon, dungeon(&[[-8, 5], [14, -6]]));
    }
}

#[test]
fn numbers_of_rows_or_rooms() {
    for text in [
        "1. -8 5\n2. 14 -6",
        "1. -8 5\n1. 14 -6",
        "     1\t-8 5\n     2\t14 -6",
        "    a  b\n0  -8  5\n1  14 -6",
        "    a  b\n3  -8  5\n7  14 -6",
    ] {
        assert_eq!(offered(text)[1..], ["[[-8,5],[14,-6]]"], "{text}");
    }
    assert_eq!(offered("0,-8\n1,5\n2,0"), ["[[0,-8],[1,5],[2,0]]", "[[-8],[5],[0]]"]);
    for text in ["1,-8\n2,5", "1. -8.0\n2. 5.0", "Rooms\n[1,-8]\n[2,5]"] {
        assert_eq!(reading(text, Choices::default()).dungeon, dungeon(&[[1, -8], [2, 5]]));
    }
}

#[test]
fn a_grid_in_brackets_or_the_rows_around_it() {
    let moves = "ways = [(1, 0),\n (0, 1)]";
    for rows in ["|-8|5|\n|14|-6|", "2 2\n-8 5 14 -6", "<tr><td>-8<td>5<tr><td>14<td>-6"] {
        for text in [format!("{moves}\n\n{rows}"), format!("{rows}\n\n{moves}")] {
            assert_eq!(offered(&text), ["[[1,0],[0,1]]", "[[-8,5],[14,-6]]"], "{text}");
        }
    }
    assert!(offered(&format!("{moves}\n-8 5 0\n14 -6 1o"))[1].contains("\"1o\""));
    for text in ["[[-8,5],[14,-6]]\n-8 5\n14 -6", "2 2\n[[-8,5],[14,-6]]\n9"] {
        assert_eq!(reading(text, Choices::default()).dungeon, dungeon(&[[-8, 5], [14, -6]]));
    }
}

#[test]
fn a_flat_list_with_a_width() {
    let shapes = ["[[5,0,-1,7,7,-3]]", "[[5,0,-1],[7,7,-3]]", "[[5,0],[-1,7],[7,-3]]"];
    for title in ["Breite = 3", "3 columns", "# w: 3", "3x2"] {
        assert_eq!(offered(&format!("{title}\n[5, 0, -1, 7, 7, -3]")), shapes);
    }
    let row = reading("Example 2:\n5 0 -1 7\nOutput: 2", Choices::default());
    assert_eq!(row.dungeon, dungeon(&[[5, 0, -1, 7]]));
}

#[test]
fn rows_that_stand_apart_are_offered_as_one_dungeon() {
    for text in [
        "all.add(new ArrayList<>(List.of(-8, 5)));\nall.add(new ArrayList<>(List.of(14, -6)));",
        "all.push_back({-8, 5}); all.push_back({14, -6});",
        "// -8 (K)\n// 5\n//\n// 14\n// -6 (P)",
        "Upstairs:\n-8 5\nDownstairs:\n14 -6",
    ] {
        assert_eq!(offered(text)[2..], ["[[-8,5],[14,-6]]"], "{text}");
        assert!(!ambiguity(text).are_separate);
    }
}

#[test]
fn several_dungeons() {
    for text in [
        "[[7]] and [[-8,5,0],[14,-6,-1]]",
        "[[[7]], [[-8,5,0],[14,-6,-1]]]",
        "7 7 7\n7 7 7\n\n-8 5 0\n14 -6 -1",
        "7 7 7\n7 7 7\n---\n-8 5 0\n14 -6 -1",
        "First:\n7 7 7\nSecond:\n-8 5 0\n14 -6 -1",
        "2\n1 1\n7\n2 3\n-8 5 0\n14 -6 -1\nOutput\n1\n10",
        "In:\n1\n1 1\n7\nOut:\n1\nIn:\n1\n2 3\n-8 5 0\n14 -6 -1\nOut:\n10",
    ] {
        assert_eq!(offered(text)[1..], ["[[-8,5,0],[14,-6,-1]]"], "{text}");
        assert!(ambiguity(text).are_separate);
        assert!(refusal(text, case(3)).contains("no case 3"), "{text}");
    }
    assert_eq!(offered("Example 1\n-8 5 0\nExample 2\n7"), ["[[-8,5,0]]", "[[7]]"]);
}

#[test]
fn a_broken_dungeon_keeps_its_place() {
    for text in ["[[1],[2]]\n[[1],[2o]]\n[[3],[4]]", "1\n2\n\n1\n2o\n\n3\n4"] {
        assert_eq!(offered(text), ["[[1],[2]]", "\"2o\" is not a whole number", "[[3],[4]]"]);
    }
}

#[test]
fn candidates_know_their_lines_and_how_many_there_are() {
    let Ambiguity { candidates, total, .. } = ambiguity(&"[[1]]\r\n\r\n".repeat(1200));
    assert_eq!((candidates.len(), total), (1000, 1200));
    assert!(candidates.iter().zip(0..).all(|(candidate, index)| candidate.line == 1 + 2 * index));
}
