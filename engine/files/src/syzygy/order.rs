//! The order of the men in a section's numbering, which the writer is free to choose.
//!
//! The men go in *groups*, each one digit of a position's number. The *lead* takes away the
//! symmetry: it is the pawns of one side, or else three single men, or else the kings.

use fourmen_machine::sort;
use fourmen_rules::{Color, Material, Piece, Role};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Order {
    /// The least significant digit first.
    pub groups: Vec<Group>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Group {
    pub kind: GroupKind,
    /// In a lead of pieces the last one varies fastest.
    pub men: Vec<Piece>,
}

/// In the order in which the groups take their squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GroupKind {
    Lead,
    OtherPawns,
    Pieces,
}

impl Order {
    /// Every order that is worth trying. Where two differ little, the likelier comes first.
    pub fn all(material: Material) -> Vec<Order> {
        let mut men = Vec::from_iter(material.pieces());
        // Black's king goes before its other men, as White's does.
        sort::ascending(&mut men, |man| 8 * man.color as u64 + man.role as u64);
        men.dedup();
        let lead = leading_pawn(material);
        let group = |man: Piece| Group {
            kind: match man.role {
                Role::Pawn if Some(man) == lead => GroupKind::Lead,
                Role::Pawn => GroupKind::OtherPawns,
                _ => GroupKind::Pieces,
            },
            men: vec![man; material.count(man)],
        };
        let arrangements = permutations(men.into_iter().map(group).collect());
        if lead.is_some() {
            // A single leading pawn has six squares: too few to vary fastest.
            let is_short = |group: &Group| group.kind == GroupKind::Lead && group.men.len() == 1;
            let orders = arrangements.into_iter().filter(|it| !is_short(&it[0]));
            return orders.map(|groups| Order { groups }).collect();
        }
        let singles = material.pieces().filter(|&it| material.count(it) == 1);
        let size = singles.count().min(3);
        let places = [1, 0, 2, 3].into_iter();
        let with_lead_at = |at| (arrangements.iter()).filter_map(move |it| joined(it, at, size));
        places.flat_map(with_lead_at).collect()
    }

    /// The different men, the one that varies fastest first.
    pub fn by_pace(&self) -> Vec<Piece> {
        let men = self.groups.iter().flat_map(|group| group.men.iter().rev());
        let mut men = Vec::from_iter(men.copied());
        men.dedup();
        men
    }

    /// The places of the groups, in the order in which they take their squares.
    pub fn seating(&self) -> Vec<usize> {
        let mut places = Vec::from_iter(0..self.groups.len());
        sort::ascending(&mut places, |&place| self.groups[place].kind as u64);
        places
    }

    /// As a file has it: the places of the lead and of the other pawns, and then the men.
    pub fn to_nibbles(&self) -> Vec<u8> {
        let seating = self.seating();
        let is_stated = |&&place: &&usize| self.groups[place].kind != GroupKind::Pieces;
        let places = seating.iter().filter(is_stated).map(|&place| place as u8);
        let men = seating.iter().flat_map(|&place| &self.groups[place].men);
        let nibble = |man: &Piece| 6 - man.role as u8 + 8 * man.color as u8;
        places.chain(men.map(nibble)).collect()
    }

    /// The way back, for any writer's choice. `None` if no reader could follow it.
    pub fn from_nibbles(material: Material, nibbles: &[u8]) -> Option<Order> {
        let (places, men) = nibbles.split_at_checked(stated_places(material))?;
        let men = men_of(men).filter(|men| material_of(men) == material)?;
        let is_single = |man: &Piece| material.count(*man) == 1;
        let size = match leading_pawn(material) {
            Some(pawn) => material.count(pawn),
            None => men.iter().filter(|it| is_single(it)).count().min(3),
        };
        let (lead, rest) = men.split_at(size);
        let mut seated = Vec::from_iter(rest.chunk_by(Piece::eq).map(|men| Group {
            kind: match men[0].role {
                Role::Pawn => GroupKind::OtherPawns,
                _ => GroupKind::Pieces,
            },
            men: men.to_vec(),
        }));
        let is_lead = match material.has_pawns() {
            true => lead.iter().all(|&it| it == Role::Pawn.of(lead[0].color)),
            false => lead.iter().all(is_single),
        };
        let is_whole = |group: &Group| group.men.len() == material.count(group.men[0]);
        let has_pawns_next = places.len() == 1 || seated[0].kind == GroupKind::OtherPawns;
        if !is_lead || !has_pawns_next || !seated.iter().all(is_whole) {
            return None;
        }
        let (kind, men) = (GroupKind::Lead, lead.to_vec());
        seated.insert(0, Group { kind, men });
        let (stated, others) = seated.split_at(places.len());
        let mut others = others.iter();
        let at = |place| match places.iter().position(|&it| usize::from(it) == place) {
            Some(group) => Some(stated[group].clone()),
            None => others.next().cloned(),
        };
        let groups = (0..seated.len()).map(at).collect::<Option<_>>()?;
        Some(Order { groups })
    }
}

/// How many of an order's nibbles come before the men.
pub(super) fn stated_places(material: Material) -> usize {
    let has_pawn = |color| material.count(Role::Pawn.of(color)) > 0;
    1 + usize::from(Color::ALL.into_iter().all(has_pawn))
}

pub(super) fn men_of(nibbles: &[u8]) -> Option<Vec<Piece>> {
    let man = |&nibble: &u8| {
        let role = Role::ALL.get(6_usize.checked_sub(usize::from(nibble % 8))?)?;
        Some(role.of(Color::ALL[usize::from(nibble / 8 % 2)]))
    };
    nibbles.iter().map(man).collect()
}

pub(super) fn material_of(men: &[Piece]) -> Material {
    Material::from_counts(|man| men.iter().filter(|&&it| it == man).count() as u8)
}

/// Of the side with fewer pawns, unless that has none.
pub(super) fn leading_pawn(material: Material) -> Option<Piece> {
    let pawns = Color::ALL.into_iter().map(|color| Role::Pawn.of(color));
    (pawns.filter(|&pawn| material.count(pawn) > 0)).min_by_key(|&pawn| material.count(pawn))
}

/// With `size` groups from `at` on made into the lead, if each is a single man.
fn joined(groups: &[Group], at: usize, size: usize) -> Option<Order> {
    let singles = groups.get(at..at + size)?.iter().rev();
    let men = Vec::from_iter(singles.flat_map(|group| &group.men).copied());
    (men.len() == size).then(|| {
        let (mut groups, kind) = (groups.to_vec(), GroupKind::Lead);
        groups.splice(at..at + size, [Group { kind, men }]);
        Order { groups }
    })
}

fn permutations(groups: Vec<Group>) -> Vec<Vec<Group>> {
    if groups.is_empty() {
        return vec![groups];
    }
    let starting_with = |first| {
        let mut rest = groups.clone();
        let first = rest.remove(first);
        (permutations(rest).into_iter()).map(move |rest| [vec![first.clone()], rest].concat())
    };
    (0..groups.len()).flat_map(starting_with).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_order_comes_back_from_its_nibbles_and_nonsense_is_refused() {
        for material in ["KRvK", "KBBvK", "KRRvKN", "KPPvKP", "KRPvKP"] {
            let material = material.parse().unwrap();
            for order in Order::all(material) {
                let read = Order::from_nibbles(material, &order.to_nibbles());
                assert_eq!(read, Some(order));
            }
        }
        for (material, nibbles) in [
            ("KRvK", &[0, 6, 5, 14][..]),
            ("KRvK", &[1, 6, 4, 14]),
            ("KRvK", &[0, 6, 7, 14]),
            ("KBBvK", &[0, 6, 3, 3, 14]),
            ("KRRvKNN", &[0, 6, 14, 4, 10, 4, 10]),
            ("KPvKP", &[0, 0, 1, 9, 6, 14]),
            ("KPvKP", &[0, 1, 1, 6, 9, 14]),
            ("KPPvKP", &[0, 1, 1, 1, 9, 6, 14]),
        ] {
            let read = Order::from_nibbles(material.parse().unwrap(), nibbles);
            assert_eq!(read, None, "{material} {nibbles:?}");
        }
    }

    #[test]
    fn any_group_may_vary_fastest_but_a_single_leading_pawn() {
        let fastest = |material: &str| {
            let orders = Order::all(material.parse().unwrap());
            let mut kinds = Vec::from_iter(orders.iter().map(|it| it.groups[0].kind));
            kinds.dedup();
            kinds
        };
        assert_eq!(fastest("KPvK"), [GroupKind::Pieces]);
        assert!(fastest("KPPvK").contains(&GroupKind::Lead));
        assert!(fastest("KPvKP").contains(&GroupKind::OtherPawns));
    }

    #[test]
    fn the_first_order_to_be_tried_has_each_king_before_its_men() {
        let first = Order::all("KRvKN".parse().unwrap()).swap_remove(0);
        assert_eq!(first.to_nibbles(), [1, 10, 14, 4, 6]);
    }
}
