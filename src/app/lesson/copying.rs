//! The view that is on screen, as a page to paste into a lecture.

use crate::app::dialog::Message;
use crate::app::{App, Effect};
use crate::lesson;
use crate::origin::Origin;
use crate::text::{Ink, Phrase, grouped};
use crate::view::{Look, View};

/// Terminals refuse a much longer text for their clipboard.
const MAX_COPIED_ROOMS: usize = 2500;

impl App {
    pub(in crate::app) fn copy_as_page(&mut self) {
        let (view, dungeon) = (self.current_view(), &self.session.solved.dungeon);
        let is_named = matches!(view.origin, Some(Origin::Example(_) | Origin::Random(_)));
        if !is_named && dungeon.size().rooms() > MAX_COPIED_ROOMS {
            return self.show_notice(format!(
                "A copied page holds at most {} rooms.",
                grouped(MAX_COPIED_ROOMS)
            ));
        }
        // These suit the room and the screen, and are better given once, on the command line.
        let look = Look { theme: None, ascii: None, no_motion: None, ..view.look };
        let hidden = self.page.as_ref().map_or(&[][..], |page| &page.content().setup.hidden);
        let page = lesson::page_for("A new page", &View { look, ..view }, hidden, dungeon);

        let where_it_is = "It is on the clipboard, if your terminal allows that, and is printed \
                           when you quit.";
        let mut lines = vec![Ink::Muted.of(where_it_is), Phrase::default()];
        lines.extend(page.lines().map(|line| Ink::Code.of(line)));
        self.show(Message::new("This view as a page of a lecture", lines));
        self.effects.push(Effect::Copy(page.clone()));
        self.copied_pages.push(page);
    }
}
