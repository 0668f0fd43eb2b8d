//! The graphics statements, pictures and functions: their words, and what each takes and gives.

use super::signature::Kind::{Array, Number, NumberOrText, Text};
use super::signature::{Signature, gives, takes};

const NOTHING: Signature = takes(&[]);
const COLOUR: Signature = takes(&[NumberOrText]);
const POINTS: Signature = Signature {
    repeats: true,
    ..takes(&[Number; 2])
};
/// The LIMIT, or -1; then an array of x and one of y, or one array of pairs.
const POINT_ARRAYS: Signature = takes(&[Number, Array, Array]).optional(1);
const CELLS: Signature = takes(&[Number, Number, Number, Number, Array]);
const PLACED_TEXT: Signature = takes(&[Number, Number, Text]);
const EDGES: Signature = takes(&[Number; 4]);
const SPACING: Signature = takes(&[Number; 2]).optional(2);
const CONVERSION: Signature = takes(&[Number]).giving(&[Number]);

macro_rules! commands {
    ($($name:ident $words:tt $signature:expr;)*) => {
        #[derive(
            Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::Display, strum::VariantNames,
        )]
        pub enum GraphicsCommand {
            $(#[strum(serialize = $words)] $name,)*
        }

        impl GraphicsCommand {
            pub const fn signature(self) -> Signature {
                match self {
                    $(Self::$name => $signature,)*
                }
            }
        }
    };
}

impl GraphicsCommand {
    /// Whether it puts anything on the picture, given so many values.
    pub fn draws(self, inputs: usize) -> bool {
        let words = self.to_string();
        let is_drawing = ["PLOT", "GRAPH", "DRAW", "MAT", "BOX"]
            .iter()
            .any(|it| words.starts_with(it));
        is_drawing && (inputs > 0 || !self.signature().repeats)
    }
}

commands! {
    SetWindow "SET WINDOW" takes(&[Number; 4]);
    SetViewport "SET VIEWPORT" takes(&[Number; 4]);
    SetDeviceWindow "SET DEVICE WINDOW" takes(&[Number; 4]);
    SetDeviceViewport "SET DEVICE VIEWPORT" takes(&[Number; 4]);
    SetClip "SET CLIP" takes(&[Text]);
    SetBitmapSize "SET BITMAP SIZE" takes(&[Number; 2]);
    SetColor "SET COLOR" COLOUR;
    SetPointColor "SET POINT COLOR" COLOUR;
    SetLineColor "SET LINE COLOR" COLOUR;
    SetAreaColor "SET AREA COLOR" COLOUR;
    SetTextColor "SET TEXT COLOR" COLOUR;
    SetAxisColor "SET AXIS COLOR" COLOUR;
    SetColorMix "SET COLOR MIX" takes(&[Number; 4]);
    SetColorMode "SET COLOR MODE" takes(&[Text]);
    SetPointStyle "SET POINT STYLE" takes(&[Number]);
    SetLineStyle "SET LINE STYLE" takes(&[Number]);
    SetLineWidth "SET LINE WIDTH" takes(&[Number]);
    SetAreaStyle "SET AREA STYLE" takes(&[Text]);
    SetAreaStyleIndex "SET AREA STYLE INDEX" takes(&[Number]);
    SetBeamMode "SET BEAM MODE" takes(&[Text]);
    SetTextHeight "SET TEXT HEIGHT" takes(&[Number]);
    SetTextAngle "SET TEXT ANGLE" takes(&[Number]);
    SetTextJustify "SET TEXT JUSTIFY" takes(&[Text; 2]);
    SetTextFont "SET TEXT FONT" takes(&[Text, Number]).optional(1);
    SetTextBackground "SET TEXT BACKGROUND" takes(&[Text]);
    SetDrawModeHidden "SET DRAW MODE HIDDEN" NOTHING;
    SetDrawModeExplicit "SET DRAW MODE EXPLICIT" NOTHING;
    SetDrawModeOverwrite "SET DRAW MODE OVERWRITE" NOTHING;
    SetDrawModeNotXor "SET DRAW MODE NOTXOR" NOTHING;
    SetDrawModeXor "SET DRAW MODE XOR" NOTHING;
    SetDrawModeMask "SET DRAW MODE MASK" NOTHING;
    SetDrawModeMerge "SET DRAW MODE MERGE" NOTHING;

    AskWindow "ASK WINDOW" gives(&[Number; 4]);
    AskViewport "ASK VIEWPORT" gives(&[Number; 4]);
    AskDeviceWindow "ASK DEVICE WINDOW" gives(&[Number; 4]);
    AskDeviceViewport "ASK DEVICE VIEWPORT" gives(&[Number; 4]);
    AskDeviceSize "ASK DEVICE SIZE" gives(&[Number, Number, Text]);
    AskClip "ASK CLIP" gives(&[Text]);
    AskBitmapSize "ASK BITMAP SIZE" gives(&[Number; 2]);
    AskPixels "ASK PIXELS" gives(&[Number; 2]);
    AskPointColor "ASK POINT COLOR" gives(&[Number]);
    AskLineColor "ASK LINE COLOR" gives(&[Number]);
    AskAreaColor "ASK AREA COLOR" gives(&[Number]);
    AskTextColor "ASK TEXT COLOR" gives(&[Number]);
    AskAxisColor "ASK AXIS COLOR" gives(&[Number]);
    AskColorMix "ASK COLOR MIX" takes(&[Number]).giving(&[Number; 3]);
    AskColorMode "ASK COLOR MODE" gives(&[Text]);
    AskPointStyle "ASK POINT STYLE" gives(&[Number]);
    AskLineStyle "ASK LINE STYLE" gives(&[Number]);
    AskLineWidth "ASK LINE WIDTH" gives(&[Number]);
    AskAreaStyle "ASK AREA STYLE" gives(&[Text]);
    AskAreaStyleIndex "ASK AREA STYLE INDEX" gives(&[Number]);
    AskBeamMode "ASK BEAM MODE" gives(&[Text]);
    AskTextHeight "ASK TEXT HEIGHT" gives(&[Number]);
    AskTextAngle "ASK TEXT ANGLE" gives(&[Number]);
    AskTextBackground "ASK TEXT BACKGROUND" gives(&[Text]);
    AskTextJustify "ASK TEXT JUSTIFY" gives(&[Text; 2]);
    AskTextFont "ASK TEXT FONT" gives(&[Text, Number]);
    AskTextWidth "ASK TEXT WIDTH" takes(&[Text]).giving(&[Number]);
    AskMaxColor "ASK MAX COLOR" gives(&[Number]);
    AskMaxPointStyle "ASK MAX POINT STYLE" gives(&[Number]);
    AskMaxLineStyle "ASK MAX LINE STYLE" gives(&[Number]);
    AskMaxPointDevice "ASK MAX POINT DEVICE" gives(&[Number]);
    AskMaxMultipointDevice "ASK MAX MULTIPOINT DEVICE" gives(&[Number]);
    AskMaxChoiceDevice "ASK MAX CHOICE DEVICE" gives(&[Number]);
    AskMaxValueDevice "ASK MAX VALUE DEVICE" gives(&[Number]);
    AskPixelSize "ASK PIXEL SIZE" takes(&[Number; 4]).optional(4).giving(&[Number; 2]);
    AskPixelValue "ASK PIXEL VALUE" takes(&[Number; 2]).giving(&[Number]);
    AskPixelArray "ASK PIXEL ARRAY" takes(&[Number; 2]).giving(&[Array, Text]);

    Clear "CLEAR" NOTHING;
    PlotPoints "PLOT POINTS" POINTS;
    PlotLines "PLOT LINES" POINTS;
    PlotLinesOnward "PLOT LINES;" POINTS;
    PlotArea "PLOT AREA" POINTS;
    PlotBezier "PLOT BEZIER" POINTS;
    PlotText "PLOT TEXT" PLACED_TEXT;
    PlotLabel "PLOT LABEL" PLACED_TEXT;
    PlotLetters "PLOT LETTERS" PLACED_TEXT;
    GraphPoints "GRAPH POINTS" POINTS;
    GraphLines "GRAPH LINES" POINTS;
    GraphArea "GRAPH AREA" POINTS;
    GraphBezier "GRAPH BEZIER" POINTS;
    GraphText "GRAPH TEXT" PLACED_TEXT;
    GraphLabel "GRAPH LABEL" PLACED_TEXT;
    MatPlotPoints "MAT PLOT POINTS" POINT_ARRAYS;
    MatPlotLines "MAT PLOT LINES" POINT_ARRAYS;
    MatPlotArea "MAT PLOT AREA" POINT_ARRAYS;
    MatPlotCells "MAT PLOT CELLS" CELLS;
    MatGraphPoints "MAT GRAPH POINTS" POINT_ARRAYS;
    MatGraphLines "MAT GRAPH LINES" POINT_ARRAYS;
    MatGraphArea "MAT GRAPH AREA" POINT_ARRAYS;
    MatGraphCells "MAT GRAPH CELLS" CELLS;
    Flood "FLOOD" takes(&[Number; 2]);
    Paint "PAINT" takes(&[Number; 2]);
    Gload "GLOAD" takes(&[Text]);
    Gsave "GSAVE" takes(&[Text; 2]).optional(1);

    DrawCircle "DRAW CIRCLE" NOTHING;
    DrawDisk "DRAW DISK" NOTHING;
    DrawAxes "DRAW AXES" SPACING;
    DrawAxes0 "DRAW AXES0" SPACING;
    DrawGrid "DRAW GRID" SPACING;
    DrawGrid0 "DRAW GRID0" SPACING;

    PixelX "PIXELX" CONVERSION;
    PixelY "PIXELY" CONVERSION;
    WorldX "WORLDX" CONVERSION;
    WorldY "WORLDY" CONVERSION;
    ProblemX "PROBLEMX" CONVERSION;
    ProblemY "PROBLEMY" CONVERSION;
    ColorIndex "COLORINDEX" takes(&[Number; 3]).giving(&[Number]);

    // The rest are True BASIC's.
    SetBackgroundColor "SET BACKGROUND COLOR" COLOUR;
    SetBack "SET BACK" COLOUR;
    SetCursor "SET CURSOR" takes(&[NumberOrText, Number]).optional(1);
    SetMode "SET MODE" takes(&[Text]);
    AskColor "ASK COLOR" gives(&[Number]);
    AskBackgroundColor "ASK BACKGROUND COLOR" gives(&[Number]);
    AskBack "ASK BACK" gives(&[Number]);
    AskCursor "ASK CURSOR" gives(&[Number; 2]);
    AskMaxCursor "ASK MAX CURSOR" gives(&[Number; 2]);
    AskScreen "ASK SCREEN" gives(&[Number; 4]);
    BoxLines "BOX LINES" EDGES;
    BoxArea "BOX AREA" EDGES;
    BoxCircle "BOX CIRCLE" EDGES;
    BoxEllipse "BOX ELLIPSE" EDGES;
    BoxDisk "BOX DISK" EDGES;
    BoxClear "BOX CLEAR" EDGES;
    BoxKeep "BOX KEEP" EDGES.giving(&[Text]);
    BoxShow "BOX SHOW" takes(&[Text, Number, Number, NumberOrText]).optional(1);
}

impl GraphicsCommand {
    pub fn is_true_basic(self) -> bool {
        self as u8 >= Self::SetBackgroundColor as u8
    }
}
