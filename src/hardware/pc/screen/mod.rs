//! The screen as a text terminal: a cursor on the display, and a transcript of what is shown.

mod key_row;

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use super::PcModel;
use super::video::{GREY_ON_BLACK, ROWS, Video, VideoMode};
use crate::shim::{CodePage, Frame, TextScreen};

pub use self::key_row::key_label;

pub const KEY_ROW: usize = ROWS - 1;
const TAB_STOPS: usize = 8;

/// Control codes.
const BELL: u8 = 7;
const HOME: u8 = 11;
const CLEAR: u8 = 12;
const RIGHT: u8 = 28;
const LEFT: u8 = 29;
const UP: u8 = 30;
const DOWN: u8 = 31;

#[derive(Clone)]
pub struct PcScreen {
    pub video: Video,
    pub code_page: CodePage,
    /// Whether the program has done something that a stream of text cannot show.
    pub needs_display: bool,
    /// A bell has been printed, and is yet to ring.
    pub has_bell: bool,
    row: usize,
    /// After a character in the last column it is the width: the line wraps only when more comes.
    column: usize,
    pub attribute: u8,
    /// The rows that scroll, if they have been chosen.
    view: Option<RangeInclusive<usize>>,
    /// The function keys' texts, while the last row shows them.
    key_texts: Option<[Vec<u8>; 10]>,
    pub shows_cursor: bool,
    /// While a line is being edited, the cursor shows in any mode.
    pub is_editing: bool,
    /// The colour burst. An EGA ignores it.
    pub has_burst: bool,
    transcript: String,
    /// Where the cursor stood after the transcript's last character, unless that ended a line.
    transcript_end: Option<(usize, usize)>,
}

impl PcScreen {
    pub fn new(model: PcModel, code_page: CodePage) -> Self {
        Self {
            video: Video::new(model),
            code_page,
            needs_display: false,
            has_bell: false,
            // The command that started the program has taken the first row.
            row: 1,
            column: 0,
            attribute: GREY_ON_BLACK,
            view: None,
            key_texts: None,
            shows_cursor: false,
            is_editing: false,
            has_burst: true,
            transcript: String::new(),
            transcript_end: None,
        }
    }

    /// Clears the screen. From one text mode to another, the colours stay.
    pub fn start_mode(&mut self, mode: VideoMode) {
        if !mode.is_text() {
            self.attribute = mode.colours() - 1;
        } else if !self.video.mode().is_text() {
            self.attribute = GREY_ON_BLACK;
        }
        self.video.start_mode(mode);
        (self.view, self.needs_display) = (None, true);

        self.clear_text();
    }

    /// The rows that the cursor may be put in.
    pub fn usable_rows(&self) -> RangeInclusive<usize> {
        self.view
            .clone()
            .unwrap_or(0..=KEY_ROW - usize::from(self.key_texts.is_some()))
    }

    pub fn set_scrolling_rows(&mut self, rows: Option<RangeInclusive<usize>>) {
        self.view = rows;
        if self.view.is_some() {
            self.home();
        }
    }

    /// Both must be on the screen.
    pub fn move_cursor(&mut self, row: Option<usize>, column: Option<usize>) {
        self.row = row.unwrap_or(self.row);
        self.column = column.unwrap_or(self.column.min(self.columns() - 1));
    }

    /// After a full row it is the next one.
    pub fn cursor_row(&self) -> usize {
        let has_wrapped = self.column >= self.columns();
        let has_room = self.row < *self.scrolling_rows().end();
        self.row + usize::from(has_wrapped && has_room)
    }

    pub fn move_back(&mut self, count: usize) {
        if count > 0 {
            let columns = self.columns();
            let place = (self.row * columns + self.column).saturating_sub(count);
            (self.row, self.column) = (place / columns, place % columns);
        }
    }

    pub fn scrolling_rows(&self) -> RangeInclusive<usize> {
        self.view.clone().unwrap_or(0..=KEY_ROW - 1)
    }

    /// Keeps apart in the transcript what is apart on the screen.
    pub fn follow_cursor(&mut self) {
        match self.transcript_end {
            Some((row, column)) if row == self.row && column <= self.column => {
                self.transcript
                    .extend(std::iter::repeat_n(' ', self.column - column));
                self.mark_transcript();
            }
            Some(_) => {
                self.transcript.push('\n');
                self.transcript_end = None;
            }
            None => {}
        }
    }

    fn mark_transcript(&mut self) {
        self.transcript_end = Some((self.row, self.column));
    }

    fn home(&mut self) {
        (self.row, self.column) = (*self.scrolling_rows().start(), 0);
    }

    pub fn columns(&self) -> usize {
        self.video.mode().columns()
    }

    /// Writes to the screen, obeying control codes (13 starts a line), and to the transcript.
    pub fn show(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.display(byte));
    }

    /// What has been shown since the last call.
    pub fn take_transcript(&mut self) -> String {
        std::mem::take(&mut self.transcript)
    }

    /// Ends an edited line. There is no `echo` where a terminal has shown the line itself.
    pub fn end_edited_line(&mut self, echo: Option<&[u8]>, stays_on_line: bool) {
        self.transcript_end = None;
        if let Some(line) = echo {
            self.transcript += &self.code_page.decode(line);
            if stays_on_line {
                self.mark_transcript();
            } else {
                self.transcript.push('\n');
            }
        }
        if !stays_on_line {
            self.next_row();
        }
    }

    fn display(&mut self, byte: u8) {
        let (columns, rows) = (self.columns(), self.scrolling_rows());
        let (row, column) = (self.row, self.column.min(columns - 1));
        match byte {
            BELL => return self.has_bell = true,
            b'\t' => {
                return (column % TAB_STOPS..TAB_STOPS).for_each(|_| self.display(b' '));
            }
            b'\n' | b'\r' => {
                self.transcript_end = None;
                self.transcript.push('\n');
                if self.column >= columns {
                    self.transcript.push('\n');
                    self.next_row();
                }
                return self.next_row();
            }
            HOME => self.home(),
            CLEAR => self.clear_text(),
            RIGHT if column + 1 < columns => self.column += 1,
            RIGHT => (self.row, self.column) = ((row + 1).min(*rows.end()), 0),
            LEFT if column == 0 && row > *rows.start() => {
                (self.row, self.column) = (row - 1, columns - 1)
            }
            LEFT => self.column = self.column.saturating_sub(1),
            UP => self.row = row.saturating_sub(1).max(*rows.start()),
            DOWN => self.row = (row + 1).min(*rows.end()).max(row),
            _ => {
                self.follow_cursor();
                self.transcript.push(self.code_page.glyph(byte));
                self.put_glyph(byte);
                return self.mark_transcript();
            }
        }
        self.needs_display = true;
    }

    pub fn put_glyph(&mut self, byte: u8) {
        self.finish_wrapping();
        self.video.put_character(
            (self.row, self.column),
            [byte, self.attribute],
            self.code_page,
        );
        self.column += 1;
    }

    fn next_row(&mut self) {
        let rows = self.scrolling_rows();
        if self.row >= *rows.end() {
            self.video.scroll_up(rows.clone(), self.attribute);
        }
        (self.row, self.column) = ((self.row + 1).min(*rows.end()), 0);
    }

    pub fn clear_text(&mut self) {
        self.video
            .clear_rows(self.view.clone().unwrap_or(0..=KEY_ROW), self.attribute);
        self.home();
        self.draw_keys();
    }

    fn finish_wrapping(&mut self) {
        if self.column >= self.columns() {
            self.next_row();
        }
    }

    /// Starts a line, unless the cursor is at the start of one.
    pub fn start_line(&mut self) {
        if self.column > 0 {
            self.next_row();
        }
        self.end_transcript();
    }

    pub fn end_transcript(&mut self) {
        if self.transcript_end.take().is_some() {
            self.transcript.push('\n');
        }
    }

    /// From 0.
    pub fn cursor_column(&self) -> usize {
        self.column % self.columns()
    }

    fn cursor(&self) -> Option<(usize, usize)> {
        (self.is_editing || (self.shows_cursor && self.video.mode().is_text()))
            .then(|| (self.row, self.column.min(self.columns() - 1)))
    }

    pub fn picture(&mut self, now: Duration) -> Arc<Frame> {
        self.video.picture(self.code_page, self.cursor(), now)
    }

    pub fn text(&self) -> String {
        self.video.characters(self.code_page, None).text()
    }

    /// `None` in a graphics mode.
    pub fn cells(&self) -> Option<TextScreen> {
        self.video
            .mode()
            .is_text()
            .then(|| self.video.characters(self.code_page, self.cursor()))
    }

    /// The colour of text, as a pixel's value.
    pub fn foreground(&self) -> u8 {
        self.attribute & (self.video.mode().colours() - 1)
    }

    /// The screen's part of the BIOS data area.
    pub fn peek(&self, address: u32) -> Option<u8> {
        let (mode, cursor) = (
            self.video.mode(),
            0x450 + 2 * self.video.written_page() as u32,
        );
        Some(match address {
            0x449 => mode.bios_number(),
            0x44a => mode.columns() as u8,
            0x44c | 0x44d => mode.page_length().to_le_bytes()[address as usize & 1],
            0x462 => self.video.shown_page() as u8,
            0x463 => 0xd4,
            0x464 => 0x03,
            0x466 => self.video.palette().border(),
            _ if address == cursor => self.column.min(mode.columns() - 1) as u8,
            _ if address == cursor + 1 => self.row as u8,
            _ => return None,
        })
    }
}
