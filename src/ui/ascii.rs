//! Turns a finished frame into ASCII, so that no panel has to know about it.

use ratatui::buffer::Buffer;

const STAND_INS: &[(&str, char)] = &[
    ("─╌", '-'),
    ("━═", '='),
    ("│┊┆┃║⎧⎩⎪⎛⎝⎜⎞⎠⎟⎡⎣⎢⎤⎦⎥⎫⎭", '|'),
    ("⎨", '{'),
    ("⎬", '}'),
    ("┌┬┐├┼┤└┴┘╭╮╰╯┏┓┗┛╔╗╚╝", '+'),
    ("→►", '>'),
    ("←", '<'),
    ("↓▼", 'v'),
    ("↑", '^'),
    ("♞", 'K'),
    ("♛", 'P'),
    ("×", 'x'),
    ("·", '.'),
    ("░", ':'),
    ("▒", '%'),
    ("●", 'O'),
    ("•⋅", '*'),
    ("♥", 'H'),
    ("Σ", 'S'),
    ("…", '~'),
    ("±", '~'),
    ("▁▂▃", '_'),
    ("▄▅▆▇█▀■", '#'),
];

/// The ASCII character that is drawn in place of `glyph`, or `?` if there is none.
pub fn stand_in(glyph: char) -> char {
    let listed = || STAND_INS.iter().find(|(glyphs, _)| glyphs.contains(glyph));
    if glyph.is_ascii() { glyph } else { listed().map_or('?', |&(_, ascii)| ascii) }
}

/// Replaces each character of a finished frame that is not ASCII with its stand-in.
pub(super) fn convert(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        cell.set_char(cell.symbol().chars().next().map_or('?', stand_in));
    }
}
