//! Tests of the explanations of meetings.

use super::source::Source;
use super::statements::SpokenClaim;
use super::votes::Basis;
use super::*;
use crate::game::Run;
use crate::game::tests::setup;
use crate::params::{CrewMind, Params};
use crate::sim::{Ballot, EventKind, Role, Tick};

fn played(seed: u64, change: impl FnOnce(&mut Params)) -> Run {
    crate::game::tests::played(&setup("skeld", seed, change))
}

fn cards(run: &Run) -> Vec<MeetingCard> {
    HeldMeeting::all(&run.history().at(Tick::NEVER))
        .iter()
        .map(HeldMeeting::card)
        .collect()
}

#[test]
fn a_card_agrees_with_the_events_and_the_recorded_beliefs() {
    let mut believed_lies = 0;
    for seed in 15..27 {
        let run = played(seed, |_| {});
        let end = run.history().at(Tick::NEVER);
        let cards = cards(&run);
        let verdicts = end
            .events()
            .iter()
            .filter(|event| matches!(event.kind, EventKind::Verdict { .. }));
        assert!(
            verdicts
                .map(|event| (event.tick, event.kind.target()))
                .eq(cards.iter().map(|card| (card.tick, card.ejected)))
        );
        for card in &cards {
            let meeting = end.back_at(card.tick).game_state.meeting.clone().unwrap();
            assert!(
                meeting
                    .votes
                    .iter()
                    .map(|vote| (vote.voter, vote.ballot))
                    .eq(card.votes.iter().map(|vote| (vote.voter, vote.target)))
            );
            assert!(meeting.body.is_none_or(|body| {
                card.deaths
                    .iter()
                    .any(|death| death.victim == body.victim && death.line.at == Some(body.at))
            }));
            for vote in &card.votes {
                let then = end.back_at(vote.line.tick);
                assert_eq!(
                    vote.suspicion,
                    Some(then.suspicion(vote.voter).of(vote.suspect.unwrap()))
                );
                assert!(
                    vote.evidence.len() <= 3
                        && vote
                            .evidence
                            .is_sorted_by(|a, b| a.to - a.from >= b.to - b.from)
                );
                assert!(
                    vote.target == Ballot::Skip
                        || vote.basis != Basis::Belief
                        || !vote.evidence.is_empty()
                );
            }
            for statement in &card.false_statements {
                assert_eq!(
                    statement.lie,
                    end.game_state.impostors().contains(statement.speaker)
                );
                assert!(
                    (statement.believed_by & (statement.caught_by | end.game_state.impostors()))
                        .is_empty()
                );
                believed_lies += usize::from(statement.lie && !statement.believed_by.is_empty());
            }
        }
    }
    assert!(believed_lies > 0);
}

#[test]
fn an_eyewitness_votes_because_of_what_it_saw() {
    let mut checked = 0;
    for seed in 0..12 {
        for card in cards(&played(seed, |_| {})).iter().take(1) {
            for death in &card.deaths {
                let is_witness = |vote: &&ExplainedVote| {
                    vote.role == Role::Crew && death.witnesses.contains(vote.voter)
                };
                for vote in card
                    .votes
                    .iter()
                    .filter(is_witness)
                    .filter(|vote| vote.suspect == death.killer)
                {
                    assert!(
                        vote.evidence[0].line.text.contains("to 100%: Saw"),
                        "{vote:?}"
                    );
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 0);
}

#[test]
fn a_frame_up_is_named_and_the_vote_flips_without_it() {
    let mut flipped_by_a_lie = 0;
    // A lie decides a vote in about one game of fifty, and in the later seeds it does.
    for seed in (0..20).chain([
        17, 24, 26, 50, 68, 85, 113, 125, 152, 189, 190, 219, 231, 238, 242,
    ]) {
        let run = played(seed, |params| {
            params.set("agents.impostors", "framer").unwrap()
        });
        let end = run.history().at(Tick::NEVER);
        for card in cards(&run) {
            let Some(mistake) = card.mistake else {
                continue;
            };
            assert_ne!(card.role, Some(Role::Impostor));
            assert!(!end.game_state.impostors().contains(mistake.innocent));
            assert!((mistake.changed & end.game_state.impostors()).is_empty());
            assert_eq!(mistake.flips, mistake.ejected_without != card.ejected);
            assert!(!mistake.flips || !mistake.changed.is_empty());
            if mistake.flips && card.ejected.is_some() && mistake.gist.ends_with("lie") {
                flipped_by_a_lie += 1;
                assert!(
                    story(&end)
                        .iter()
                        .any(|line| line.tick == card.tick && line.text.contains(&mistake.gist))
                );
            }
        }
    }
    assert!(flipped_by_a_lie > 0);
}

#[test]
fn the_evidence_that_a_card_blames_is_listed_under_each_vote_that_it_moved() {
    let mut outweighed = 0;
    for seed in [
        17, 24, 26, 50, 68, 85, 113, 125, 152, 189, 190, 219, 231, 238, 242,
    ] {
        let run = played(seed, |params| {
            params.set("agents.impostors", "framer").unwrap()
        });
        let end = run.history().at(Tick::NEVER);
        for meeting in HeldMeeting::all(&end) {
            let card = meeting.card();
            let Some(Mistake {
                innocent, blame, ..
            }) = card.mistake
            else {
                continue;
            };
            for (cast, vote) in meeting.cast_votes().iter().zip(&card.votes) {
                let mut blamed = cast.moves(innocent);
                blamed.retain(|step| {
                    step.rise() > 0.0 && Source::of(step.item, &end) == blame.source
                });
                if blamed.iter().any(|step| step.item.fact == blame.fact) {
                    blamed.retain(|step| step.item.fact == blame.fact);
                }
                if vote.suspect != Some(innocent) || blamed.is_empty() {
                    continue;
                }
                let lists_it = |vote: &ExplainedVote| {
                    let mut words = blamed.iter().map(|step| step.item.describe(end.level));
                    words.any(|words| {
                        vote.evidence
                            .iter()
                            .any(|item| item.line.text.contains(&words))
                    })
                };
                assert!(lists_it(vote), "seed {seed}: {vote:?}");
                assert!(vote.evidence.len() <= 3);
                assert!(
                    vote.evidence
                        .is_sorted_by(|a, b| a.to - a.from >= b.to - b.from)
                );
                outweighed += usize::from(!lists_it(&cast.explain(None)));
            }
        }
    }
    assert!(
        outweighed > 0,
        "the blamed evidence was among the strongest three anyway"
    );
}

#[test]
fn every_false_claim_is_listed_and_no_true_one() {
    let run = played(3, |_| {});
    let end = run.history().at(Tick::NEVER);
    let meetings = HeldMeeting::all(&end);
    assert!(!meetings.is_empty());
    for meeting in meetings {
        let listed = meeting.false_statements();
        for SpokenClaim {
            said_at,
            speaker,
            claim,
        } in meeting.claims()
        {
            let is_listed = listed.iter().any(|own| {
                own.speaker == speaker && own.line.text.contains(&claim.describe(end.level))
            });
            assert_eq!(
                is_listed,
                end.back_at(said_at).truthfulness(speaker, claim).is_false()
            );
        }
    }
}

#[test]
fn a_random_vote_is_given_no_evidence() {
    let votes: Vec<ExplainedVote> =
        cards(&played(1, |params| params.agents.crew = CrewMind::Random))
            .into_iter()
            .flat_map(|card| card.votes)
            .filter(|vote| vote.role == Role::Crew)
            .collect();
    assert!(!votes.is_empty());
    assert!(votes.iter().all(|vote| vote.basis == Basis::Chance
        && vote.evidence.is_empty()
        && vote.suspicion.is_none()));
}

#[test]
fn evidence_that_cleared_another_says_how_it_hurt_the_innocent() {
    let cause = cards(&played(87, |_| {}))
        .remove(0)
        .mistake
        .unwrap()
        .cause
        .text;
    assert!(cause.contains("Blue did a visual task"), "{cause}");
    assert!(
        cause.ends_with("(that spoke for Blue, which left Pink more suspect)"),
        "{cause}"
    );
}

#[test]
fn nobody_believes_an_untruth_about_themselves() {
    let statements = cards(&played(10, |_| {})).remove(1).false_statements;
    let charge = statements
        .iter()
        .find(|own| own.line.text.contains("I think it is Red"))
        .unwrap();
    assert!(
        charge.line.text.ends_with("Believed by nobody"),
        "{charge:?}"
    );
}

#[test]
fn a_misled_vote_is_dated_by_the_vote() {
    let card = cards(&played(87, |_| {})).remove(0);
    let mistake = card.mistake.unwrap();
    let misled = card
        .votes
        .iter()
        .filter(|vote| mistake.misled.contains(vote.voter));
    assert_eq!(
        misled.map(|vote| vote.line.tick).max(),
        Some(mistake.cause.tick)
    );
}

#[test]
fn an_invented_vent_is_a_lie_even_if_it_names_an_impostor() {
    use crate::sim::{Charge, Claim};
    let run = played(3, |_| {});
    let end = run.history().at(Tick::NEVER);
    let impostors = end.game_state.impostors();
    let [player, speaker] =
        [impostors, end.game_state.everyone() - impostors].map(|side| side.iter().next().unwrap());
    let claim = Claim::Accuses {
        player,
        charge: Charge::Vent,
        at: end.place(player),
        tick: Tick(0),
    };
    assert_eq!(
        end.truthfulness(speaker, claim),
        crate::game::Truthfulness::Lie
    );
}
