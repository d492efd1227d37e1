use super::*;

#[test]
fn no_rooms() {
    let cause = "there are no rooms; a dungeon looks like [[";
    assert_refused(&["", " \n\n", "[]", "[[],[]]", "only words"].map(|text| (text, cause)));
    let prose = "1. Start with 1\ndp = [[0] * n for _ in rows]\ndp[0][0] = 1\nreturn 0";
    assert_refused(&[(prose, cause)]);
}

#[test]
fn rows_of_different_lengths() {
    let cause = "row 2 has 1 room, but 3 are expected";
    assert_refused(&["[[1,2,3],[4]]", "1 2 3\n4", "[1 2 3; 4]"].map(|text| (text, cause)));
    assert_refused(&[
        ("2 3\n1 2 3", "announces 2×3, but it is followed by 1 row"),
        ("2 3\n1 2 3\n4 5 6 7", "announces 2×3, but this row has 4 rooms"),
    ]);
}

#[test]
fn broken_brackets() {
    assert_refused(&[
        ("a = [[1,2],[3,4]", "line 1, column 5: this [ is never closed"),
        ("{{1,2},\n{3,4]}", "line 2, column 1: this { is never closed"),
        ("[1 2; 3 4", "this [ is never closed"),
        ("[[1,2],[3,4]],[5,6]]", "outside the dungeon's brackets"),
        ("[1,2],[[3,4]]", "outside the dungeon's brackets"),
        ("[1,2],[3,4]", "rows in brackets look like"),
        ("[[1,2],...,[3,4]]", "expected a row in brackets"),
        ("[[1,2]] * 3", "write every row out"),
        ("[[1,2 3]]", "\"2 3\" is not a whole number"),
    ]);
}

#[test]
fn values_that_are_not_whole_numbers() {
    assert_refused(&[
        ("[[1,0.5]]", "line 1, column 5: \"0.5\" is not a whole number"),
        ("[[1,2],[null,4]]", "\"null\" is not a whole number"),
        ("[[1,NaN]]", "\"NaN\" is not a whole number"),
        ("1,5;2\n3;4", "\"1,5\" is not a whole number"),
        ("(5),2\n3,4", "\"(5)\" is not a whole number"),
        ("4,2\n>5,3", "line 2, column 1: this > is no part of a whole number"),
        ("[[1,000]]", "thousands mark"),
        ("1 200\t5\n3 400\t6", "thousands mark"),
        ("4,\"-3,250\"\n1,\"2,500\"", "column 4: \"-3,250\" is ambiguous"),
        ("\"3,250\"\n\"2,500\"", "thousands mark"),
        ("[['4', '-3,250']]", "thousands mark"),
        ("\"1,5\",\"2,5\"", "\"1,5\" is not a whole number"),
        ("1.200;5\n3;4", "thousands mark"),
        ("[[-1000000001]]", "\"-1000000001\" is beyond the limit of ±1,000,000,000"),
    ]);
}

#[test]
fn a_damaged_row_is_never_skipped() {
    assert_refused(&[
        ("I2 4 6\n1 2 3", "line 1, column 1: \"I2\""),
        ("2 4 6q\n1 2 3", "line 1, column 5: \"6q\""),
        ("1 2 3\n2 x 6\n1 2 3", "line 2, column 3: \"x\""),
        ("1 2 3\na b c", "line 2, column 1: \"a\""),
        ("1,2,3\nlevel,x,-9", "\"level\""),
        ("1 2\n3 4\ntest 9", "\"test\""),
        ("no data,5\n1,2", "\"no data\""),
        ("None 5\n1 2", "\"None\""),
        ("\\begin{matrix}1 & \\dots & 3\\end{matrix}", "column 19: \"\\dots\""),
        ("#N/A,#N/A,6\n1,2,3", "\"#N/A\""),
        ("2 4 6 is where the knight starts\n1 2 3", "\"is\""),
        ("1 2 3\n2 4 6 is where the princess waits", "\"is\""),
        ("the first row is 2 4 6\n1 2 3", "start a title with"),
        ("A = [4 -6 1];\nOutput\n7", "rows in brackets look like"),
    ]);
}

#[test]
fn empty_cells_and_row_labels() {
    assert_refused(&[
        ("1,2,3\n4,,6", "cell 2 of row 2 is empty"),
        ("1\t2\t3\n\t5\t6", "cell 1 of row 2 is empty"),
        ("100\t\t200\t300\t400\t500\t600\t700", "cell 2 of row 1 is empty"),
        ("[[1,,3]]", "cell 2 of row 1 is empty"),
        ("[1,2;,4]", "cell 1 of row 2 is empty"),
        (",1,2\n1,-5,6\n2,7,8", "labelled rows"),
        ("  0 1\n0 -5 6\n1 7 8", "labelled rows"),
        ("top,-5,6\nlow,7,8", "if it labels the row"),
        ("a,b,c\n5,2,\n3,4,", "cell 3 of row 1 is empty"),
        ("<table><tr><td>1<td><td>3</table>", "cell 2 of row 1 is empty"),
    ]);
}

#[test]
fn binary_files() {
    assert_refused(&[("PK\u{3}\u{4}\0\0[[1]]", "not plain text")]);
}

#[test]
fn the_line_is_shown_trimmed_and_harmless() {
    let message = refusal("[[1,2],\r\n    [3,é]]", Choices::default());
    assert_eq!(message, "line 2, column 8: \"é\" is not a whole number\n  [3,é]]\n     ^");

    let many = "1,".repeat(500);
    let message = refusal(&format!("[[{many}\u{1b}c,{many}]]"), Choices::default());
    assert!(message.len() < 250 && !message.contains('\u{1b}'), "{message}");
}
