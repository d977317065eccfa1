//! The grid of a picture.
//!
//! Large spots are tiles, which carry pipes, times and a route line. Small ones are only a colour.

use gridwave::internals::side::{DOWN, LEFT, RIGHT, UP};
use gridwave::{Cell, Goal};

use super::drawing::{Colour, Drawing, Font, Point, Rect, blend};
use super::theme::{self, Ramp, ink_on};
use crate::commands::show::region::Place;
use crate::commands::show::scene::{Ground, Scene};
use crate::commands::show::sheet::{Sheet, Spot, Wave};

/// The frames for which the front of a wave glows.
const GLOW: u32 = 6;

/// A sheet at its place in a picture.
pub struct Board<'a> {
    pub scene: &'a Scene<'a>,
    pub sheet: &'a Sheet,
    pub origin: Point,
    /// The width and height of a spot.
    pub spot: (i32, i32),
    pub is_tiled: bool,
    pub moment: Option<u32>,
    /// The time from one frame to the next.
    pub stride: u32,
}

/// The point `distance` from `from` towards `side`.
fn towards((x, y): Point, side: u8, distance: i32) -> Point {
    match side {
        UP => (x, y - distance),
        DOWN => (x, y + distance),
        LEFT => (x - distance, y),
        RIGHT => (x + distance, y),
        _ => (x, y),
    }
}

impl Board<'_> {
    /// Whether a tile has room for any of the times.
    fn is_numbered(&self) -> bool {
        let widest = Font::Small.advance() * self.sheet.digits as i32;
        self.is_tiled && self.spot.0 >= (widest + 10).max(28)
    }

    /// Whether tiles carry the hazard's second in a corner.
    fn has_corners(&self) -> bool {
        self.is_numbered() && self.moment.is_none() && self.scene.has_hazard()
    }

    pub fn centre(&self, (row, col): Place) -> Point {
        (
            self.origin.0 + col as i32 * self.spot.0 + self.spot.0 / 2,
            self.origin.1 + row as i32 * self.spot.1 + self.spot.1 / 2,
        )
    }

    /// Every spot as it is at this moment, with its centre.
    fn spots(&self) -> impl Iterator<Item = (Point, Spot)> {
        (0..self.sheet.rows).flat_map(move |row| {
            let spots = self.sheet.row(row).iter().enumerate();
            spots.map(move |(col, spot)| (self.centre((row, col)), spot.at(self.moment)))
        })
    }

    pub fn draw(&self, drawing: &mut Drawing) {
        if !self.is_tiled {
            self.colours(drawing);
        } else if self.scene.format.is_pipes() {
            self.pipes(drawing);
        } else {
            self.tiles(drawing);
        }
        self.landmarks(drawing);
    }

    pub fn legend(&self) -> Vec<(Colour, &'static str)> {
        let scene = self.scene;
        let wording = |numbered, plain| if self.is_numbered() { numbered } else { plain };
        if scene.format.is_pipes() {
            return vec![
                (theme::ROUTE, "start"),
                (
                    theme::PIPE.middle(),
                    wording("reached, with the hour", "reached"),
                ),
                (theme::WALL, "not reached"),
            ];
        }
        let hazard = if self.has_corners() {
            "hazard (its second in the corner)"
        } else {
            "hazard"
        };
        let is_cut = scene.cut(None).is_some();
        let route = if is_cut {
            "closest route"
        } else {
            "shortest route"
        };
        let entries = [
            (
                true,
                theme::WALKER.middle(),
                wording("walker, with his second", "walker"),
            ),
            (scene.has_hazard(), theme::HAZARD.middle(), hazard),
            (!scene.trace.route().is_empty(), theme::ROUTE, route),
            (is_cut, theme::CUT, "cut off"),
            (scene.goal() == Some(Goal::Den), theme::DEN, "den"),
            (true, theme::WALL, "wall"),
        ];
        let used = entries.into_iter().filter(|&(is_used, ..)| is_used);
        used.map(|(_, colour, meaning)| (colour, meaning)).collect()
    }

    /// A wave is brightest at its front. In the whole story, that is where it gets last.
    fn shade(&self, ramp: Ramp, arrival: u32, latest: u32) -> Colour {
        match self.moment.map(|now| now.min(self.scene.end)) {
            Some(now) => ramp.shade(now.saturating_sub(arrival), GLOW * self.stride),
            None => ramp.shade(latest - arrival, latest),
        }
    }

    fn colour(&self, spot: Spot) -> Colour {
        let (last_walker, last_hazard) = self.sheet.latest;
        match (spot.ground, spot.wave(self.moment)) {
            (Ground::Cell(Cell::Den), _) => theme::DEN,
            (Ground::Pipe(_), Some(Wave::Walker(at))) => self.shade(theme::PIPE, at, last_walker),
            (_, Some(Wave::Walker(at))) => self.shade(theme::WALKER, at, last_walker),
            (_, Some(Wave::Hazard(at))) => self.shade(theme::HAZARD, at, last_hazard),
            (Ground::Pipe(1..) | Ground::Cell(Cell::Wall), None) => theme::WALL,
            (_, None) => theme::FLOOR,
        }
    }

    /// One box for each run of spots of the same colour.
    fn colours(&self, drawing: &mut Drawing) {
        let colour = |spot: &Spot| match spot.at(self.moment).route {
            Some(_) => blend(self.colour(*spot), theme::ROUTE, 190),
            None => self.colour(*spot),
        };
        for row in 0..self.sheet.rows {
            let colours: Vec<Colour> = self.sheet.row(row).iter().map(colour).collect();
            let mut corner = (self.origin.0, self.origin.1 + row as i32 * self.spot.1);
            for run in colours.chunk_by(|a, b| a == b) {
                let width = run.len() as i32 * self.spot.0;
                drawing.fill(Rect::new(corner, width, self.spot.1), 0, run[0]);
                corner.0 += width;
            }
        }
    }

    fn tile(&self, drawing: &mut Drawing, centre: Point, colour: Colour) {
        let side = self.spot.0;
        drawing.fill(Rect::along(centre, centre, side / 2 - 1), side / 8, colour);
    }

    /// A disc that holds a time where there is room for one.
    fn node(&self, drawing: &mut Drawing, centre: Point, time: u32, colour: Colour) {
        if self.is_numbered() {
            let (time, radius) = (time.to_string(), 11);
            let stretch = (Font::Small.width(&time) / 2 + 3 - radius).max(0);
            let [from, to] = [LEFT, RIGHT].map(|side| towards(centre, side, stretch));
            drawing.stroke(from, to, radius, colour);
            drawing.centred(centre, Font::Small, &time, ink_on(colour));
        }
    }

    fn pipes(&self, drawing: &mut Drawing) {
        let (half, bore) = (self.spot.0 / 2, (self.spot.0 + 4) / 8);
        for (centre, spot) in self.spots() {
            self.tile(drawing, centre, theme::FLOOR);
            let Ground::Pipe(openings @ 1..) = spot.ground else {
                continue;
            };
            let colour = self.colour(spot);
            drawing.disc(centre, bore, colour);
            for [back, forth] in [[UP, DOWN], [LEFT, RIGHT]] {
                // The arms end flat on the edge of the tile, where they meet the next pipe's.
                let end = |side| {
                    towards(
                        centre,
                        side,
                        if openings & side != 0 {
                            half - bore
                        } else {
                            -bore
                        },
                    )
                };
                if openings & (back | forth) != 0 {
                    drawing.fill(Rect::along(end(back), end(forth), bore), 0, colour);
                }
            }
            if let Some(hour) = spot.walker {
                self.node(drawing, centre, hour, colour);
            }
        }
    }

    fn tiles(&self, drawing: &mut Drawing) {
        let side = self.spot.0;
        for (centre, spot) in self.spots() {
            self.tile(drawing, centre, self.colour(spot));
        }
        for (centre, spot) in self.spots() {
            if let Some((_, exit)) = spot.route {
                drawing.stroke(
                    centre,
                    towards(centre, exit, side),
                    (side / 12).max(2),
                    theme::ROUTE,
                );
            }
        }
        for (centre, spot) in self.spots().filter(|_| self.is_numbered()) {
            let ink = ink_on(self.colour(spot));
            match (spot.route, spot.wave(self.moment)) {
                _ if spot.ground != Ground::Cell(Cell::Floor) => {}
                (Some((second, _)), _) => self.node(drawing, centre, second, theme::ROUTE),
                (_, Some(Wave::Walker(at))) => {
                    drawing.centred(centre, Font::Small, &at.to_string(), ink)
                }
                _ => {}
            }
            if let (Some(second), None) = (spot.hazard, self.moment) {
                let second = second.to_string();
                let left = centre.0 + side / 2 - 3 - Font::Tiny.width(&second);
                let ink = if ink == theme::TEXT {
                    theme::HAZARD_TEXT
                } else {
                    ink
                };
                drawing.text((left, centre.1 + side / 2 - 7), Font::Tiny, &second, ink);
            }
        }
    }

    /// Marks what must be found at a glance, at any scale.
    fn landmarks(&self, drawing: &mut Drawing) {
        // A larger badge would hide the first digit of the time in the corner.
        let largest = if self.has_corners() { 9 } else { i32::MAX };
        let radius = (self.spot.0.min(self.spot.1) * 3 / 10).clamp(6, largest);
        let glyph = |cell| {
            self.scene
                .format
                .glyphs()
                .map_or('1', |it| it.glyph(cell).into())
        };
        let mut badge = |centre, symbol: char, colour| {
            drawing.disc(centre, radius + 2, theme::BACKGROUND);
            drawing.disc(centre, radius, colour);
            if radius >= 8 {
                drawing.centred(centre, Font::Large, &symbol.to_string(), ink_on(colour));
            }
        };
        for (centre, spot) in self.spots() {
            match spot.ground {
                Ground::Pipe(_) if spot.walker == Some(1) => badge(centre, '1', theme::ROUTE),
                // In a moment, the letter goes with the walker.
                Ground::Cell(Cell::Start) if self.moment.is_some() => {
                    badge(centre, '0', theme::ROUTE)
                }
                Ground::Cell(cell @ Cell::Start) => badge(centre, glyph(cell), theme::ROUTE),
                Ground::Cell(cell @ Cell::Den) => badge(centre, glyph(cell), theme::DEN),
                Ground::Cell(cell @ Cell::Hazard) if self.is_numbered() => {
                    badge(centre, glyph(cell), theme::HAZARD_TEXT);
                }
                _ => {}
            }
        }
        let locate = |place| self.sheet.locate(place).map(|spot| self.centre(spot));
        if let Some(centre) = self
            .moment
            .and_then(|now| locate(self.scene.walker_at(now)?))
        {
            badge(centre, glyph(Cell::Start), theme::TEXT);
        }
        if let Some(centre) = self
            .scene
            .cut(self.moment)
            .and_then(|(place, _)| locate(place))
        {
            badge(centre, 'x', theme::CUT);
        }
    }
}
