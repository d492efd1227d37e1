use super::*;

fn rooms() -> Dungeon {
    dungeon(&[[-8, 5, 0], [14, -6, -1]])
}

#[track_caller]
fn assert_read(text: &str, notes: &[&str]) {
    let reading = reading(text, Choices::default());
    assert_eq!(reading.dungeon, rooms(), "{text}");
    assert_eq!(reading.notes, notes, "{text}");
}

#[test]
fn literals_of_any_language() {
    for text in [
        "[[-8,5,0],[14,-6,-1]]",
        "rooms2 = [\n  [-8, 5, 0],  # top\n  [14, -6, -1],\n]",
        "((-8, 5, 0), (14, -6, -1))",
        "assert Solution().calculateMinimumHP([[-8,5,0],[14,-6,-1]]) == 10",
        "[[-8.  5.  0.]\n [14. -6. -1.]]",
        "long a[2][3] = {{-8L, 5L, 0L}, /* [9] */ {14L, -6L, -1L}};",
        "vector<vector<int>> a({vector<int>{-8,5,0}, vector<int>{14,-6,-1}});",
        "new int[][] {new int[] {-8, 5, 0}, new int[3] {14, -6, -1}}",
        "new() {new List<int>() {-8, 5, 0}, new List<int> {14, -6, -1}}",
        "List.of(List.of(-8, 5, 0), List.of(14, -6, -1))",
        "arrayOf(intArrayOf(-8, 5, 0), intArrayOf(14, -6, -1))",
        "a := [][]int{[]int{-8, 5, 0}, {14, -6, -1}}",
        "vec![vec![-8, 5, 0], [14, -6, -1].to_vec()]",
        "[[-8; 5; 0]; [14; -6; -1]]",
        "A = [-8 5 0; 14 -6 -1];",
        "[-8, 5, 0;\n 14, -6, -1]",
        r#"{"id": 3, "grid": [["-8", "5", "0"], ["14", "-6", "-1"]]}"#,
        r"\[\[-8,5,0\],\n\[14,-6,-1\]\]",
        "// [[-8, 5, 0],\n//  [14, -6, -1]]",
        ">>> a = [[-8, 5, 0],\n...      [14, -6, -1]]",
        "输入：［［－８，５，０］，［１４，－６，－１］］",
    ] {
        assert_read(text, &[]);
    }
}

#[test]
fn the_rooms_of_a_solution_whatever_its_table_holds() {
    let table = r#""table":[[4000000000,1]]"#;
    let rest = r#""min_health":1,"path":[[0,0],[0,1]],"rooms":[[-8,5,0],[14,-6,-1]]"#;
    assert_read(&format!("{{{rest},{table}}}"), &[]);
}

#[test]
fn rows_on_lines() {
    for text in [
        "  -8   5   0\n  14  -6  -1\n",
        "\t-8 5 0\n\t14 -6 -1",
        "-8,5,0\r14,-6,-1\r",
        "-8;5;0;;\r\n14;-6;-1;;\r\n;;;;\r\n",
        ",,,\n,-8,5,0\n,14,-6,-1",
        "\"-8\",\"5\",\"0\"\n\"14\",\"-6\",\"-1\"",
        "-8.0,5.00,0\n1.4e1,-6,-1",
        "-8 (K)\t5\t0\n14\t-6\t-1(P)",
        "| **-8** | 5 | 0 |\n|:--|--:|---|\n| 14 | -6 | `-1` |",
        "| | | |\n|-|-|-|\n|-8|5|0|\n|14|-6|-1|",
        "┌──┬──┐\n│ -8 │ 5 │ 0 │\n├──┼──┤\n│ 14 │ -6 │ -1 │\n└──┴──┘",
        "```text\n-8 5 0\n\n14 -6 -1\n```",
        "> -8 5 0\n> 14 -6 -1",
        "[-8, 5, 0],\n[14, -6, -1]",
        "(-8, 5, 0)\n(14, -6, -1)",
        "- [-8, 5, 0]\n- [14, -6, -1]",
        "−8\u{a0}+5\u{2009}0\n14 –6 \u{200e}-1",
        "-8 5 0 # top\n14 -6 -1 // bottom",
    ] {
        assert_read(text, &[]);
    }
}

#[test]
fn a_byte_order_mark_gives_the_encoding() {
    let text = "\u{feff}-8\t5\t0\r\n14\t-6\t-1\r\n";
    let utf16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    for bytes in [text.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(from_stream(bytes.as_slice(), Choices::default()).unwrap().dungeon, rooms());
    }
}

#[test]
fn what_is_skipped_is_noted() {
    assert_read(
        "Example 2:\nInput: [[-8,5,0],[14,-6,-1]]\nHe starts at [0][0] (top left).",
        &["read the 2×3 grid at line 2, and skipped the text around it"],
    );
    for title in ["2x3 grid", "c1,c2,c3", "| A | B | C |", "Test case 1", "n = 2, m = 3"] {
        let note = format!("skipped line 1 as a title: {title}");
        assert_read(&format!("{title}\n-8 5 0\n14 -6 -1"), &[&note]);
    }
    assert_read("-8 5 0\n14 -6 -1\nOutput: 10", &["skipped line 3 as text: Output: 10"]);
    assert_read("-8 5 0\n# 1 2 3\n14 -6 -1", &["skipped line 2 as a comment: # 1 2 3"]);
    assert_read("-8,5,0\n,,\n14,-6,-1", &["skipped line 2 as an empty row: ,,"]);
}

#[test]
fn numbers_that_may_be_labels_are_noted() {
    for (text, note) in [
        ("0,1,2\n-8,5,0", "if it numbers the columns, remove it"),
        ("row,a\n1,-8\n2,14", "if it numbers the rows, remove it"),
    ] {
        let Reading { dungeon, notes } = reading(text, Choices::default());
        assert_eq!(dungeon.size().rows, 2);
        assert!(notes.iter().any(|it| it.ends_with(note)), "{notes:?}");
    }
}

#[test]
fn the_judges_form() {
    for text in [
        "2 3\n-8 5 0\n14 -6 -1",
        "2 3\n-8 5 0 14 -6 -1",
        "2 3\n-8\n5\n0\n14\n-6\n-1",
        "2\n3\n-8 5 0\n14 -6 -1",
    ] {
        assert_read(text, &["read line 1 as a size line: 2×3"]);
    }
    assert_read(
        "1\n2 3\n-8 5 0\n14 -6 -1\nSample Output 1:\n10",
        &[
            "skipped line 6 as an answer: 10",
            "skipped line 5 as text: Sample Output 1:",
            "read line 1 as the number of dungeons",
            "read line 2 as a size line: 2×3",
        ],
    );
}

#[test]
fn first_line_settles_a_size_or_a_row() {
    let text = "1 2\n-5 6";
    assert!(refusal(text, Choices::default()).contains("--first-line size or --first-line rooms"));
    assert_eq!(reading(text, first_line(FirstLine::Size)).dungeon, dungeon(&[[-5, 6]]));
    assert_eq!(reading(text, first_line(FirstLine::Rooms)).dungeon, dungeon(&[[1, 2], [-5, 6]]));
    assert_eq!(reading("3 2\n-5 6", Choices::default()).dungeon, dungeon(&[[3, 2], [-5, 6]]));
    assert!(refusal("1 2 3", first_line(FirstLine::Size)).contains("not a size line"));
}

#[test]
fn case_picks_among_several() {
    for text in [
        "[[7]] and [[-8,5,0],[14,-6,-1]]",
        "[[[7]], [[-8,5,0],[14,-6,-1]]]",
        "7 7 7\n7 7 7\n\n-8 5 0\n14 -6 -1",
        "7 7 7\n7 7 7\n---\n-8 5 0\n14 -6 -1",
        "First:\n7 7 7\nSecond:\n-8 5 0\n14 -6 -1",
        "2\n1 1\n7\n2 3\n-8 5 0\n14 -6 -1",
    ] {
        assert!(refusal(text, Choices::default()).contains("2 dungeons; --case N"), "{text}");
        assert_eq!(reading(text, case(2)).dungeon, rooms(), "{text}");
        assert!(refusal(text, case(3)).contains("no --case 3"), "{text}");
    }
}
