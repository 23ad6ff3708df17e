use super::drawing::Shape;
use super::*;
use crate::chain::ExtFloat;

fn plot(y: Axis, xs: &[ExtFloat], mark: Mark, values: &[ExtFloat]) -> Plot {
    Plot::new("Title", Axis::new("turns", Format::Whole), y, xs.to_vec()).with("Chance", mark, values.to_vec())
}

fn texts(plot: &Plot) -> Vec<String> {
    let shapes = Drawing::new(plot, Palette::LIGHT, 560.0, 220.0).shapes.into_iter();
    shapes.filter_map(|(shape, _)| if let Shape::Text { text, .. } = shape { Some(text) } else { None }).collect()
}

fn chance() -> Axis {
    Axis::new("chance", Format::Percent)
}

#[test]
fn ticks_are_round_and_few_bars_carry_their_values() {
    let seats =
        plot(chance(), &[1.0, 2.0, 3.0].map(ExtFloat::from), Mark::Bars, &[0.397, 0.328, 0.275].map(ExtFloat::from));
    assert_eq!(texts(&seats).join(" "), "chance 0% 10% 20% 30% 40% 1 2 3 turns 39.7% 32.8% 27.5%");
}

#[test]
fn axes_reach_beyond_a_float() {
    let xs = [0.0, 1.0, 2.0].map(|x| ExtFloat::from(x) * ExtFloat::exp10(400.0));
    let values = [-400.0, -401.0, -402.0].map(ExtFloat::exp10);
    let labels = texts(&plot(chance().log(true), &xs, Mark::Line, &values));
    for label in ["10⁻⁴⁰²", "10⁻⁴⁰⁰", "0", "1.5×10⁴⁰⁰"] {
        assert!(labels.contains(&label.into()), "{label} in {labels:?}");
    }
}

#[test]
fn odd_data_stays_inside_the_picture() {
    let lists: [&[f64]; 8] = [
        &[],
        &[0.0],
        &[7.0],
        &[1e85],
        &[0.0, 0.0],
        &[-3.0, 1e-300, 1e300],
        &[1.0, f64::NAN, f64::INFINITY],
        &[1e15, 1e15 + 1.0],
    ];
    let lists = lists.map(|list| list.iter().map(|&value| ExtFloat::from(value)).collect::<Vec<_>>());
    for (xs, values) in lists.iter().flat_map(|xs| lists.iter().map(move |values| (xs, values))) {
        for mark in [Mark::Bars, Mark::Dashed, Mark::Joined, Mark::Band(values.clone())] {
            for y in [chance(), chance().log(true), chance().tight()] {
                let plot = plot(y, xs, mark.clone(), values).mark_x("mean", 7.0).mark_y("even", 0.5);
                let drawing = Drawing::new(&plot, Palette::DARK, 320.0, 220.0);
                for (shape, _) in &drawing.shapes {
                    let points = match shape {
                        Shape::Block(from, to) => vec![*from, *to],
                        Shape::Path(points, _) | Shape::Area(points) => points.clone(),
                        Shape::Dot(at, _) | Shape::Text { at, .. } => vec![*at],
                    };
                    let inside =
                        |&(x, y): &(f64, f64)| (0.0..=320.0).contains(&x) && (0.0..=drawing.height).contains(&y);
                    assert!(points.iter().all(inside), "{points:?} in {plot:?}");
                }
            }
        }
    }
}

#[test]
fn the_nearest_x_is_found() {
    let xs = [1.0, 2.0, 10.0].map(ExtFloat::from);
    let drawing = Drawing::new(&plot(chance(), &xs, Mark::Line, &xs), Palette::LIGHT, 400.0, 220.0);
    assert_eq!([0.0, drawing.places[1] + 9.0, 900.0].map(|across| drawing.nearest(across)), [0, 1, 2].map(Some));
}

#[test]
fn an_svg_has_its_legend_and_caption_as_escaped_text() {
    let xs = [1.0, 2.0].map(ExtFloat::from);
    let plot = plot(chance(), &xs, Mark::Bars, &xs).with("<script>", Mark::Line, xs);
    let svg = Drawing::captioned(&plot, "Snakes &\u{1} ladders").svg();
    assert!(svg.starts_with("<svg width=\"760\" height=") && svg.contains("viewBox=\"0 0 3040 "));
    assert!(svg.contains("&lt;script&gt;") && svg.contains("Snakes &amp; ladders") && svg.ends_with("</svg>\n"));
}
