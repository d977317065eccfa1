//! A pipe network in an image.

use super::drawing::{Colour, Drawing, Rect};
use super::plot::{Plot, badge, towards};
use super::theme;
use crate::draw::excerpt::Spot;
use crate::draw::scene::Ground;
use crate::problem::side::{DOWN, LEFT, RIGHT, UP};

pub fn draw(plot: &Plot, drawing: &mut Drawing) {
    if plot.is_tiled {
        tiles(plot, drawing);
    } else {
        plot.colours(drawing, |spot| colour(plot, spot));
    }
    for (centre, _) in plot.spots().filter(|(_, spot)| spot.walker == Some(1)) {
        badge(drawing, centre, plot.badge_radius(), '1', theme::ROUTE);
    }
}

pub fn legend(plot: &Plot) -> Vec<(Colour, &'static str)> {
    let reached = match plot.is_numbered() {
        true => "reached, with the hour",
        false => "reached",
    };
    vec![
        (theme::ROUTE, "start"),
        (theme::PIPE.middle(), reached),
        (theme::WALL, "not reached"),
    ]
}

fn colour(plot: &Plot, spot: Spot) -> Colour {
    match spot.at(plot.moment).walker {
        Some(hour) => plot.shade(theme::PIPE, hour, plot.excerpt.latest.0),
        None if spot.ground == Ground::Pipe(0) => theme::FLOOR,
        None => theme::WALL,
    }
}

fn tiles(plot: &Plot, drawing: &mut Drawing) {
    let (half, bore) = (plot.spot.0 / 2, (plot.spot.0 + 4) / 8);
    for (centre, spot) in plot.spots() {
        plot.tile(drawing, centre, theme::FLOOR);
        let Ground::Pipe(sides @ 1..) = spot.ground else {
            continue;
        };
        let colour = colour(plot, spot);
        drawing.disc(centre, bore, colour);
        for [back, forth] in [[UP, DOWN], [LEFT, RIGHT]] {
            // The arms end flat on the edge of the tile, where they meet the next pipe's.
            let length = |side| {
                if sides & side != 0 {
                    half - bore
                } else {
                    -bore
                }
            };
            let end = |side| towards(centre, side, length(side));
            if sides & (back | forth) != 0 {
                drawing.fill(Rect::along(end(back), end(forth), bore), 0, colour);
            }
        }
        if let Some(hour) = spot.walker {
            plot.node(drawing, centre, hour, colour);
        }
    }
}
