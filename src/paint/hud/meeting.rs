//! The meeting screen: who is there, what is said, and the votes.

use egui::{Align2, Color32, Rect, Shape, pos2, vec2};
use egui_material_icons::icons::{ICON_CAMPAIGN, ICON_CHECK};

use super::layout::{HudLayout, MARGIN};

use crate::paint::sprites::badge;
use crate::paint::{Pen, Scene, color, theme};
use crate::sim::{Ballot, Event, EventKind, Meeting, PlayerId};

const MAX_SUBTITLE_CHARS: usize = 110;
const PADDING: f32 = 10.0;
const SEAT_HEIGHT: f32 = 21.0;

/// The least width of the speakers' names in the transcript.
const MIN_SPEAKER_WIDTH: f32 = 52.0;

/// What the players cover on the screen while they sit round the table.
pub(super) fn table_rect(pen: &Pen, scene: &Scene) -> Rect {
    let seated = scene
        .moment
        .game_state
        .living()
        .iter()
        .map(|player| pen.at(scene.place(player)));
    Rect::from_points(&seated.collect::<Vec<_>>()).expand(pen.points(0.8).max(14.0))
}

/// The most that the card of a running meeting may cover, if there is room for one beside the `table`.
fn card(canvas: Rect, table: Rect, hud_layout: &HudLayout) -> Option<Rect> {
    let bottom = hud_layout
        .controls
        .map_or(canvas.bottom(), |controls| controls.top())
        - MARGIN;
    let left = canvas.left() + MARGIN;
    let width = (canvas.width() * 0.3).clamp(300.0, 380.0);
    let card = Rect::from_min_max(pos2(left, hud_layout.free_top), pos2(left + width, bottom));
    let fits = card.height() > 170.0
        && !card.intersects(table)
        && hud_layout
            .player_list
            .is_none_or(|list| list.left() > card.right());
    fits.then_some(card)
}

pub(super) fn draw(pen: &mut Pen, scene: &Scene, hud_layout: &HudLayout) {
    let moment = &scene.moment;
    let canvas = pen.view.rect;
    let Some(meeting) = &moment.game_state.meeting else {
        return;
    };
    if moment.game_state.ended.is_some() {
        return;
    }
    let statements = moment
        .events()
        .iter()
        .rev()
        .take_while(|event| event.tick >= meeting.since);
    let statements = statements.filter_map(|event| match &event.kind {
        EventKind::Statement { player, .. } => Some((*player, event)),
        _ => None,
    });
    let statements: Vec<(PlayerId, &Event)> = statements.collect();
    let speaker = statements
        .first()
        .map(|(player, _)| *player)
        .filter(|_| moment.tick < meeting.voting_from);
    if let Some(speaker) = speaker {
        pen.ring(
            scene.place(speaker),
            scene.looks.ghost.size * (1.2 + 0.2 * scene.pulse(0.5)),
            (2.0, color::ACCENT),
        );
    }

    let table = table_rect(pen, scene);
    let is_free = |card: &Rect| {
        pen.space
            .cards()
            .iter()
            .all(|other| other.top() > card.top() + 170.0 || !other.intersects(*card))
    };
    if let Some(card) = card(canvas, table, hud_layout).filter(is_free) {
        let below = pen
            .space
            .cards()
            .iter()
            .filter(|other| other.intersects(card));
        let card = card.with_max_y(
            below
                .map(|other| other.top() - MARGIN)
                .fold(card.bottom(), f32::min),
        );
        let background_index = pen.shapes.len();
        let inner = card.shrink(PADDING);
        let top = draw_header(pen, scene, meeting, inner);
        let top = draw_seats(pen, scene, meeting, speaker, inner.with_min_y(top));
        let end = draw_transcript(pen, scene, &statements, inner.with_min_y(top + 6.0));
        pen.shapes.insert(
            background_index,
            Shape::rect_filled(
                card.with_max_y(end + 5.0),
                8.0,
                color::fade(color::hex(0x14171C), 0.94),
            ),
        );
        pen.space.take(card.with_max_y(end + 5.0));
    } else if let Some(&(player, statement)) = statements.first().filter(|_| speaker.is_some()) {
        // With no room for the card, the words that are being said are a subtitle.
        let mut words = statement.words(moment.level, moment.roster());
        if let Some((end, _)) = words.char_indices().nth(MAX_SUBTITLE_CHARS) {
            words.replace_range(end.., "…");
        }
        let lines = [
            (scene.name(player).to_owned(), scene.ink(player)),
            (words, Color32::WHITE),
        ];
        super::notice(pen, Align2::CENTER_TOP, &lines, Some(table));
    }
}

/// Gives the height at which it ends, as do the two below.
fn draw_header(pen: &mut Pen, scene: &Scene, meeting: &Meeting, rect: Rect) -> f32 {
    let moment = &scene.moment;
    let caller = scene.name(meeting.caller);
    let (title, cause) = match meeting.body {
        Some(body) => (
            "BODY REPORTED",
            format!(
                "{caller} found {} in {}",
                scene.name(body.victim),
                moment.level.place_name(body.at)
            ),
        ),
        None => ("EMERGENCY MEETING", format!("Called by {caller}")),
    };
    let phase = match meeting.verdict {
        Some(_) => "Verdict".to_owned(),
        // A trace does not say how long its meetings last.
        None if !moment.has_minds() => String::new(),
        None if moment.tick < meeting.voting_from => {
            format!(
                "Talk {:.0} s",
                meeting.voting_from.since(moment.tick).ceil()
            )
        }
        None => format!(
            "Vote {:.0} s",
            meeting.voting_until.since(moment.tick).ceil()
        ),
    };
    pen.text(
        rect.min,
        Align2::LEFT_TOP,
        title,
        theme::bold(16.0),
        color::hex(0xFF5A5A),
    );
    pen.text(
        rect.right_top() + vec2(0.0, 2.0),
        Align2::RIGHT_TOP,
        phase,
        theme::bold(12.0),
        color::ACCENT,
    );
    let cause = pen.layout(cause, theme::regular(12.0), rect.width());
    let end = rect.top() + 26.0 + cause.size().y;
    pen.add(Shape::galley(
        rect.min + vec2(0.0, 21.0),
        cause,
        color::MUTED,
    ));
    end
}

/// The spectator sees ballots as they are cast; players see only who has voted until the count.
fn draw_seats(
    pen: &mut Pen,
    scene: &Scene,
    meeting: &Meeting,
    speaker: Option<PlayerId>,
    rect: Rect,
) -> f32 {
    let present = scene.moment.back_at(meeting.since).game_state.living();
    let ballots: Vec<Ballot> = present
        .iter()
        .map(Ballot::Eject)
        .chain([Ballot::Skip])
        .collect();
    let columns = if ballots.len() > 10 { 3 } else { 2 };
    let size = vec2(rect.width() / columns as f32, SEAT_HEIGHT);
    let knows_ballots = scene.knowledge().knows_ballots();
    for (index, &ballot) in ballots.iter().enumerate() {
        let seat = Rect::from_min_size(
            rect.min + vec2((index % columns) as f32, (index / columns) as f32) * size,
            size,
        )
        .shrink(1.0);
        let speaks = speaker.is_some_and(|speaker| ballot == Ballot::Eject(speaker));
        pen.rect(
            seat,
            4.0,
            if speaks {
                color::fade(color::ACCENT, 0.35)
            } else {
                color::white(0.07)
            },
        );
        let name = if let Ballot::Eject(player) = ballot {
            scene.name(player)
        } else {
            "Skip"
        };
        let name = pen.text(
            seat.left_center() + vec2(21.0, 0.0),
            Align2::LEFT_CENTER,
            name,
            theme::regular(12.0),
            Color32::WHITE,
        );
        if let Ballot::Eject(player) = ballot {
            badge(
                pen,
                scene,
                seat.left_center() + vec2(11.0, 0.0),
                6.5,
                player,
                1.0,
            );
            let voted =
                meeting.verdict.is_none() && meeting.votes.iter().any(|vote| vote.voter == player);
            if speaks || voted {
                pen.icon(
                    name.right_center() + vec2(9.0, 0.0),
                    if voted { ICON_CHECK } else { ICON_CAMPAIGN },
                    13.0,
                    color::ACCENT,
                );
            }
        }
        let mut voters: Vec<PlayerId> = meeting
            .votes
            .iter()
            .filter(|vote| knows_ballots && vote.ballot == ballot)
            .map(|vote| vote.voter)
            .collect();
        // The viewer's own place in the row would tell who voted before it.
        voters.sort_by_key(|&voter| Some(voter) != scene.viewer());
        let pitch = ((seat.right() - name.right() - 22.0) / voters.len().max(1) as f32).min(11.0);
        for (place, voter) in voters.into_iter().enumerate() {
            let at = seat.right_center() - vec2(8.0 + pitch * place as f32, 0.0);
            if scene.knowledge().knows_voter(voter, scene.moment.tick) {
                badge(pen, scene, at, 5.0, voter, 1.0);
            } else {
                pen.add(Shape::circle_filled(at, 4.5, color::MUTED));
            }
        }
    }
    rect.top() + ballots.len().div_ceil(columns) as f32 * SEAT_HEIGHT
}

/// Draws as many of the latest statements as fit, the newest last.
fn draw_transcript(
    pen: &mut Pen,
    scene: &Scene,
    newest_first: &[(PlayerId, &Event)],
    rect: Rect,
) -> f32 {
    let mut lines = Vec::new();
    let mut spare = rect.height().min(260.0);
    let name_width = |&(player, _): &(PlayerId, _)| {
        pen.layout(scene.name(player), theme::bold(11.0), f32::INFINITY)
            .size()
            .x
            + 6.0
    };
    let speaker_width = newest_first
        .iter()
        .map(name_width)
        .fold(MIN_SPEAKER_WIDTH, f32::max);
    for &(player, statement) in newest_first {
        let galley = pen.layout(
            statement.words(scene.moment.level, scene.moment.roster()),
            theme::regular(11.0),
            rect.width() - speaker_width,
        );
        spare -= galley.size().y + 5.0;
        if spare < 0.0 {
            break;
        }
        lines.push((player, galley));
    }
    let mut top = rect.top();
    for (age, (player, galley)) in lines.into_iter().enumerate().rev() {
        pen.text(
            pos2(rect.left(), top),
            Align2::LEFT_TOP,
            scene.name(player),
            theme::bold(11.0),
            scene.ink(player),
        );
        let at = pos2(rect.left() + speaker_width, top);
        top += galley.size().y + 5.0;
        pen.add(Shape::galley(
            at,
            galley,
            if age == 0 {
                Color32::WHITE
            } else {
                color::MUTED
            },
        ));
    }
    top
}
