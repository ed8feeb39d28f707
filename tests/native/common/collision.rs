//! Whether a picture's labels keep clear of each other, of its lines and of its edges.

use roofline_playground::chart::{Kind, Mark, Point, Rect, Scene, Turned};

pub fn roofs(scene: &Scene) -> impl Iterator<Item = &Vec<Point>> {
    let is_roof = |mark: &&Mark| matches!(mark.kind, Kind::Line { .. }) && mark.subject.is_some();
    scene.marks.iter().filter(is_roof).map(|mark| &mark.points)
}

fn outlines(scene: &Scene) -> Vec<(&str, Turned)> {
    let labels = scene.marks.iter().filter_map(|mark| match &mark.kind {
        Kind::Text { text, .. } => Some((text.as_str(), mark.outline().unwrap().inflate(-0.01, -0.01))),
        _ => None,
    });
    labels.collect()
}

/// The first thing that is wrong with a scene's layout.
pub fn collision(scene: &Scene) -> Option<String> {
    let (labels, whole) = (outlines(scene), scene.size.to_rect().inflate(0.1, 0.1));
    for (at, (text, outline)) in labels.iter().enumerate() {
        let other = labels[..at].iter().find(|(_, other)| other.collides(*outline)).map(|(other, _)| *other);
        let roof = roofs(scene)
            .flat_map(|path| path.windows(2))
            .any(|ends| outline.crossing(ends[0], ends[1]).is_some());
        let edge = !whole.contains_rect(outline.bounds());
        if let Some(what) = other.or(roof.then_some("a roof")).or(edge.then_some("the edge")) {
            return Some(format!("“{text}” meets {what}"));
        }
    }
    let is_outside = |&at: &Point| !whole.inflate(8.0, 8.0).contains_rect(Rect::from_points(at, at));
    let stray = scene.marks.iter().find(|mark| mark.points.iter().any(is_outside));
    stray.map(|mark| format!("{mark:?} is off the chart"))
}

/// The first label that another's leader passes through.
pub fn crossed_label(scene: &Scene) -> Option<&str> {
    let named = |leader: &&Mark| scene.marks.iter().any(|mark| mark.key.and("leader") == leader.key);
    let leaders: Vec<_> = scene.marks.iter().filter(named).collect();
    let is_crossed = |outline: &Turned| {
        let core = outline.inflate(-1.0, -1.0);
        leaders.iter().any(|leader| core.crossing(leader.points[0], leader.points[1]).is_some())
    };
    outlines(scene).into_iter().find(|(_, outline)| is_crossed(outline)).map(|(text, _)| text)
}
