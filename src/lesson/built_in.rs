//! The pages of the built-in lesson that the rest of the app knows by name.

pub const LAST_ROOM: &str = "The last room";
pub const SUBTRACTING: &str = "One room back";
pub const CLAMPING: &str = "A potion too good to be true";
pub const CHOOSING: &str = "A fork in the road";
pub const ROUTE: &str = "The last cell";
pub const WHOLE_TABLE: &str = "Fill one yourself";
pub const LOOPS: &str = "Skip the asking";

/// Saved progress names a page. This gives the one that now teaches what that page did.
pub fn nearest_page(saved: &str) -> &str {
    match saved {
        "One room ahead is not enough" => "Be greedy",
        "The dead drink no potions" => "Take the cheapest path",
        "It kept the wrong one" => "Two knights",
        "Right, but hopeless" => "Remember",
        "Follow the arrows" => ROUTE,
        "It cannot" => "Can the clamp wait?",
        "The rule in symbols" => LOOPS,
        "When infinity is a number" => "The whole program",
        "Now write it, without looking" => "The whole program",
        "A knight whose health is known" => "Minimum Path Sum",
        unchanged => unchanged,
    }
}
