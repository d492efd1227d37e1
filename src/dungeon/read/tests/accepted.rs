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
        "{[][]int{{-8, 5, 0}, {14, -6, -1}}, 10},",
        "vec![vec![-8, 5, 0], [14, -6, -1].to_vec()]",
        "[[-8; 5; 0]; [14; -6; -1]]",
        "A = [-8 5 0; 14 -6 -1];",
        "[-8, 5, 0;\n 14, -6, -1]",
        r#"{"id": 3, "grid": [["-8", "5", "0"], ["14", "-6", "-1"]]}"#,
        r"\[\[-8,5,0\],\n\[14,-6,-1\]\]",
        "// [[-8, 5, 0],\n//  [14, -6, -1]]",
        ">>> a = [[-8, 5, 0],\n...      [14, -6, -1]]",
        "In [7]: a = [[-8, 5, 0],\n   ...:      [14, -6, -1]]",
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
        "-8 5\t0\n14\t-6 -1",
        "-8 (k)|5|0\n14|-6|(p) -1",
        "> > | -8 | 5 | 0 |\n> > |---|---|---|\n> >| 14 | -6 | -1 |",
        "/*\n * +--+\n * | -8 | 5 | 0 |\n * +--+\n * | 14 | -6 | -1 |\n */",
        ",,,\n,-8,5,0\n,14,-6,-1",
        "\"-8\",\"5\",\"0\"\n\"14\",\"-6\",\"-1\"",
        "\"-8,5,0\"\n\"14,-6,-1\"",
        "-8.0,5.00,0\n1.4e1,-6,-1",
        "-8 (K)\t5\t0\n14\t-6\t-1(P)",
        "| **-8** | 5 | 0 |\n|:--|--:|---|\n| 14 | -6 | `-1` |",
        "| | | |\n|-|-|-|\n|-8|5|0|\n|14|-6|-1|",
        "┌──┬──┐\n│ -8 │ 5 │ 0 │\n├──┼──┤\n│ 14 │ -6 │ -1 │\n└──┴──┘",
        "```text\n-8 5 0\n\n14 -6 -1\n```",
        "> -8 5 0\n> 14 -6 -1",
        ">-8 5 0\n>14 -6 -1",
        ">-8,5,0\n>\n> 14,-6,-1",
        ">>[-8, 5, 0]\n> >[14, -6, -1]",
        ">[[-8, 5, 0],\n>[14, -6, -1]]",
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
    for title in [
        "2x3 grid",
        "c1,c2,c3",
        "| A | B | C |",
        "Test case 1",
        "n = 2, m = 3",
        "174. Dungeon Game",
    ] {
        let note = format!("skipped line 1 as a title: {title}");
        assert_read(&format!("{title}\n-8 5 0\n14 -6 -1"), &[&note]);
    }
    for title in ["Week 3 2031,,", "2031 puzzle set,,", "Round 4 finals"] {
        let note = format!("skipped line 1 as a title: {title}");
        assert_read(&format!("{title}\n-8,5,0\n14,-6,-1"), &[&note]);
    }
    assert_read("-8 5 0\n14 -6 -1\nOutput: 10", &["skipped line 3 as text: Output: 10"]);
    assert_read("-8 5 0\n# 1 2 3\n14 -6 -1", &["skipped line 2 as a comment: # 1 2 3"]);
    assert_read("-8,5,0\n,,\n14,-6,-1", &["skipped line 2 as an empty row: ,,"]);
}

#[test]
fn a_note_on_markup_gives_the_line_as_it_was_written() {
    let text = "<table><tr><th>a<th>b<th>c<tr><td>-8<td>5<td>0<tr><td>14<td>-6<td>-1</table>";
    let notes = reading(text, Choices::default()).notes;
    assert!(notes[0].starts_with("skipped line 1 as a title: a"), "{notes:?}");
}

#[test]
fn labels_under_an_empty_corner_are_skipped() {
    for (heading, rows) in [
        (",0,1,2", "0,-8,5,0\n1,14,-6,-1"),
        ("\"\";\"V1\";\"V2\";\"V3\"", "\"1\";-8;5;0\n\"2\";14;-6;-1"),
        (
            "|   | A | B | C |",
            "|---|---|---|---|\n| **north** | -8 | 5 | 0 |\n| south | 14 | -6 | -1 |",
        ),
    ] {
        let note =
            format!("skipped line 1 as labels, with the first cell of each row below: {heading}");
        assert_read(&format!("{heading}\n{rows}"), &[&note]);
    }
}

#[test]
fn an_empty_last_column_is_noted() {
    for text in ["-8,5,0,\n14,-6,-1,", "-8;5;0;;\r\n14;-6;-1;;\r\n;;;;\r\n"] {
        assert_read(text, &["skipped the last column, which is empty in every row"]);
    }
}

#[test]
fn comments_are_read_only_when_nothing_else_is_there() {
    let program = "int main() {\n  best[0][0] = 1;\n  return 0;\n}\n";
    for text in ["# -8 5 0\n# 14 -6 -1".into(), format!("{program}/// -8, 5, 0\n/// 14, -6, -1")] {
        assert_read(&text, &["read the rows inside the comments"]);
    }
    assert_read("// 7 7 7\n-8 5 0\n14 -6 -1", &["skipped line 1 as a comment: // 7 7 7"]);
    assert_refused(&[("# 174\nprint(best)", "no rooms")]);
}

#[test]
fn html_and_latex() {
    for text in [
        "<TABLE><TR><TD>-8<TD>5<TD>0<TR><TD>14<TD>-6<TD>-1</TABLE>",
        "<table id=a>\n<thead><tr>\n<th>&minus;8&nbsp;(K)</th> <th>5</th> <th>0</th>\n</tr></thead>\n\
         <tbody>\n<tr><td><b>14</b></td><td>\n-6\n</td><td>&#45;1</td></tr>\n</tbody></table>",
        r"$$\begin{pmatrix} -8 & 5 & 0 \\ 14 & -6 & -1 \\ \end{pmatrix}$$",
        "\\begin{tabular}{|r|r|r|} \\hline\n\\textbf{-8} & 5 & 0 \\\\[2pt] \\hline\n14 & $-6$ & -1\n\\end{tabular}",
    ] {
        assert_read(text, &[]);
    }
}

#[test]
fn code_beside_a_grid_is_no_dungeon() {
    for code in [
        "for (int[] line : best) { Arrays.fill(line, 9); }",
        "if (low) { seen.addList(1); }\nqueue.offer(new int[]{0, 0});",
        "fn zeros(n: usize) -> Vec<i32> { vec![0; n] }\nlet best = vec![vec![0; 3]; 2];",
        "print(solve(rooms))",
        "best = [[0] * n for _ in range(m)]\nheap = [(need, 0, 0)]\nx = ((1) + 2)",
        "best = [\n    [0] * n for _ in range(m)\n]\nHe starts in the corner ([0][0]) of it.",
    ] {
        for grid in ["[[-8,5,0],[14,-6,-1]]", "|-8|5|0|\n|14|-6|-1|"] {
            let text = format!("{grid}\n\n{code}");
            assert_eq!(reading(&text, Choices::default()).dungeon, rooms(), "{text}");
        }
    }
}

#[test]
fn a_sample_under_headings_in_any_language() {
    for (input, output) in [
        ("入力例 1", "出力例 1"),
        ("Ejemplo de entrada 2", "Ejemplo de salida 2"),
        ("Входные данные", "Выходные данные"),
        ("Entrée :", "Sortie :"),
        ("## Eingabe", "## Ausgabe"),
    ] {
        for size in ["", "2 3\n", "1\n2 3\n"] {
            let text = format!("{input}\n{size}-8 5 0\n14 -6 -1\n{output}\n10\n");
            let Reading { dungeon, notes } = reading(&text, Choices::default());
            assert_eq!(dungeon, rooms(), "{text}");
            assert!(notes.iter().any(|note| note.ends_with("as an answer: 10")), "{notes:?}");
        }
    }
}

#[test]
fn a_sample_indented_with_tabs() {
    for text in ["\t```\n\t-8\n\t5\n\t```", "\t2 1\n\t-8\n\t5\n\tSample Output 1\n\t9"] {
        assert_eq!(reading(text, Choices::default()).dungeon, dungeon(&[[-8], [5]]), "{text}");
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
            "skipped line 5 as text: Sample Output 1:",
            "skipped line 6 as an answer: 10",
            "read line 1 as the number of dungeons",
            "read line 2 as a size line: 2×3",
        ],
    );
}
