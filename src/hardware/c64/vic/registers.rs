//! What has been written to `$D000` to `$D03F`, by name.

pub const SPRITE_X_HIGH: u8 = 0x10;
pub const CONTROL_Y: u8 = 0x11;
pub const RASTER: u8 = 0x12;
pub const LIGHT_PEN_X: u8 = 0x13;
pub const LIGHT_PEN_Y: u8 = 0x14;
pub const SPRITE_ENABLE: u8 = 0x15;
const CONTROL_X: u8 = 0x16;
pub const SPRITE_TALL: u8 = 0x17;
const POINTERS: u8 = 0x18;
pub const LATCHES: u8 = 0x19;
const INTERRUPT_MASK: u8 = 0x1a;
const SPRITE_BEHIND: u8 = 0x1b;
const SPRITE_MULTICOLOUR: u8 = 0x1c;
const SPRITE_WIDE: u8 = 0x1d;
pub const SPRITE_COLLISIONS: u8 = 0x1e;
pub const GRAPHICS_COLLISIONS: u8 = 0x1f;
const BORDER_COLOUR: u8 = 0x20;
const BACKGROUND_COLOURS: u8 = 0x21;
const SHARED_SPRITE_COLOURS: u8 = 0x25;
const SPRITE_COLOURS: u8 = 0x27;
const LAST_COLOUR: u8 = 0x2e;

const COUNT: usize = 64;

/// What ECM, BMM and MCM choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Mode {
    Text,
    MulticolourText,
    Bitmap,
    MulticolourBitmap,
    ExtendedText,
    /// ECM together with another bit: black, though sprites still collide with it.
    Invalid,
}

#[derive(Clone)]
pub struct VicRegisters {
    bytes: [u8; COUNT],
    mode: Mode,
}

impl Default for VicRegisters {
    fn default() -> Self {
        Self {
            bytes: [0; COUNT],
            mode: Mode::Text,
        }
    }
}

impl VicRegisters {
    pub(super) fn read(&self, register: u8) -> u8 {
        self.get(register) | unconnected_bits(register)
    }

    pub(super) fn write(&mut self, register: u8, value: u8) {
        self.bytes[usize::from(register) % COUNT] = value & !unconnected_bits(register);
        self.mode = match (self.extended(), self.bitmap(), self.multicolour()) {
            (false, false, false) => Mode::Text,
            (false, false, true) => Mode::MulticolourText,
            (false, true, false) => Mode::Bitmap,
            (false, true, true) => Mode::MulticolourBitmap,
            (true, false, false) => Mode::ExtendedText,
            (true, ..) => Mode::Invalid,
        };
    }

    fn get(&self, register: u8) -> u8 {
        self.bytes[usize::from(register) % COUNT]
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn raster_compare(&self) -> u16 {
        u16::from_le_bytes([self.get(RASTER), self.get(CONTROL_Y) >> 7])
    }

    pub(super) fn extended(&self) -> bool {
        self.get(CONTROL_Y) & 0x40 != 0
    }

    pub fn bitmap(&self) -> bool {
        self.get(CONTROL_Y) & 0x20 != 0
    }

    pub fn display_enabled(&self) -> bool {
        self.get(CONTROL_Y) & 0x10 != 0
    }

    pub(super) fn has_25_rows(&self) -> bool {
        self.get(CONTROL_Y) & 0x08 != 0
    }

    pub(super) fn y_scroll(&self) -> u8 {
        self.get(CONTROL_Y) & 7
    }

    pub(super) fn multicolour(&self) -> bool {
        self.get(CONTROL_X) & 0x10 != 0
    }

    pub(super) fn has_40_columns(&self) -> bool {
        self.get(CONTROL_X) & 0x08 != 0
    }

    pub(super) fn x_scroll(&self) -> u8 {
        self.get(CONTROL_X) & 7
    }

    /// Within the video bank, like the next two.
    pub fn screen_base(&self) -> u16 {
        u16::from(self.get(POINTERS) & 0xf0) << 6
    }

    pub fn character_base(&self) -> u16 {
        u16::from(self.get(POINTERS) & 0x0e) << 10
    }

    pub fn bitmap_base(&self) -> u16 {
        self.character_base() & 0x2000
    }

    pub(super) fn interrupt_mask(&self) -> u8 {
        self.get(INTERRUPT_MASK)
    }

    pub(super) fn border_colour(&self) -> u8 {
        self.get(BORDER_COLOUR)
    }

    pub fn background_colour(&self, number: u8) -> u8 {
        self.get(BACKGROUND_COLOURS + number)
    }

    pub(super) fn shared_sprite_colour(&self, number: u8) -> u8 {
        self.get(SHARED_SPRITE_COLOURS + number)
    }

    pub fn sprite_colour(&self, sprite: u8) -> u8 {
        self.get(SPRITE_COLOURS + sprite)
    }

    pub fn sprite_x(&self, sprite: u8) -> u16 {
        u16::from_le_bytes([self.get(2 * sprite), self.get(SPRITE_X_HIGH) >> sprite & 1])
    }

    pub fn sprite_y(&self, sprite: u8) -> u8 {
        self.get(2 * sprite + 1)
    }

    /// A bit for each sprite, like the rest.
    pub fn enabled_sprites(&self) -> u8 {
        self.get(SPRITE_ENABLE)
    }

    pub(super) fn tall_sprites(&self) -> u8 {
        self.get(SPRITE_TALL)
    }

    pub(super) fn wide_sprites(&self) -> u8 {
        self.get(SPRITE_WIDE)
    }

    pub(super) fn multicolour_sprites(&self) -> u8 {
        self.get(SPRITE_MULTICOLOUR)
    }

    pub(super) fn sprites_behind(&self) -> u8 {
        self.get(SPRITE_BEHIND)
    }
}

/// The bits that hold nothing, and read as 1.
fn unconnected_bits(register: u8) -> u8 {
    match register {
        CONTROL_X => 0xc0,
        POINTERS => 0x01,
        INTERRUPT_MASK | BORDER_COLOUR..=LAST_COLOUR => 0xf0,
        ..BORDER_COLOUR => 0,
        _ => 0xff,
    }
}
