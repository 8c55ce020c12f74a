"""Finds the atoms and bonds of a SMILES tree, and encodes the molecule atom by atom."""
import re
from dataclasses import dataclass, field
from typing import Optional

import numpy as np

from base import NETWORK, Tree, Vector, list_nodes
from folding import encode

AROMATIC = 4
ORDERS = {"=": 2, "#": 3, ":": AROMATIC, "-": 1, "/": 1, "\\": 1}
ATOM = re.compile(r"\[\d*(\*|[A-Z][a-z]?|se|as|te|si|[a-z])(?:@+(?:[A-GI-Z][A-Z]\d+)?)?"
                  r"(H\d*)?([+-]+\d*)?.*\]")
ELECTRONS = {"B": 3, "C": 4, "Si": 4, "N": 5, "P": 5, "As": 5, "O": 6, "S": 6, "Se": 6, "Te": 6,
             "F": 7, "Cl": 7, "Br": 7, "I": 7}  # in the outer shell
LONGEST_AROMATIC_RING = 22


@dataclass(eq=False)
class Atom:
    element: str
    aromatic: bool
    hydrogens: int = 0
    charge: int = 0
    in_brackets: bool = False  # then all its hydrogens are written out
    is_isotope: bool = False
    bonds: dict["Atom", int] = field(default_factory=dict)  # the order of the bond to each neighbour
    ring_neighbours: list["Atom"] = field(default_factory=list)

    def bond(self, other: "Atom", order: int) -> None:
        self.bonds[other] = other.bonds[self] = order

    def count_bonds(self) -> int:
        """An aromatic bond counts as a single one."""
        return sum(1 if order == AROMATIC else order for order in self.bonds.values()) + self.hydrogens

    def count_free_valences(self) -> int:
        electrons = ELECTRONS.get(self.element, 0) - self.charge
        valences = [min(electrons, 8 - electrons)]
        if self.element not in ("N", "O", "F"):
            valences += range(valences[0] + 2, electrons + 1, 2)
        return min((valence - self.count_bonds() for valence in valences if valence >= self.count_bonds()),
                   default=0)


def read_atom(text: str) -> Atom:
    match = ATOM.fullmatch(text)
    if match is None:
        return Atom(text.capitalize(), text.islower())
    element, hydrogens, charge = match.groups("")
    size = int(charge.lstrip("+-") or len(charge))
    return Atom(element.capitalize(), element.islower(), int(hydrogens[1:] or len(hydrogens)),
                -size if charge.startswith("-") else size, True, text[1].isdigit())


def read_atoms(tree: Tree) -> list[Atom]:
    """In the tree of a SMILES, each label is an atom or a ring number, after the bond that leads to it."""
    atoms = []
    parents: dict[int, Atom] = {}
    open_rings: dict[int, tuple[Atom, str]] = {}
    for node in list_nodes(tree):
        text = node.symbol.lstrip("-=#:/\\.")
        sign, parent = node.symbol[:-len(text)], parents.get(id(node))
        if parent is not None and text[-1].isdigit():
            number = int(text.lstrip("%"))
            if number not in open_rings:
                open_rings[number] = parent, sign
                continue
            atom, first_sign = open_rings.pop(number)
            sign = sign or first_sign
        else:
            atom = read_atom(text)
            atoms.append(atom)
            parents.update({id(child): atom for child in node.children})
        if parent is not None and sign != ".":
            atom.bond(parent, ORDERS.get(sign, AROMATIC if atom.aromatic and parent.aromatic else 1))
    return atoms


def find_ring_bonds(atoms: list[Atom]) -> None:
    """A bond lies in a ring if its two atoms are connected without it."""
    for atom in atoms:
        for other in atom.bonds:
            reached = {atom}
            waiting = [start for start in atom.bonds if start is not other]
            while waiting and other not in reached:
                reached.add(waiting[-1])
                waiting += [step for step in waiting.pop().bonds if step not in reached]
            if other in reached:
                atom.ring_neighbours.append(other)
            elif atom.bonds[other] == AROMATIC:
                atom.bond(other, 1)


def pair_up(lacking: list[Atom]) -> bool:
    """Gives each of these atoms one double bond in the place of an aromatic one, if that is possible."""
    if not lacking:
        return True
    partners = {atom: [other for other in lacking if atom.bonds.get(other) == AROMATIC] for atom in lacking}
    atom = min(lacking, key=lambda each: len(partners[each]))
    for other in partners[atom]:
        if pair_up([rest for rest in lacking if rest not in (atom, other)]):
            atom.bond(other, 2)
            return True
    return False


def alternate_bonds(atoms: list[Atom]) -> None:
    """Turns the aromatic bonds of each ring system into single and double ones."""
    seen: set[Atom] = set()
    for first in atoms:
        if first in seen or AROMATIC not in first.bonds.values():
            continue
        system = [first]
        for atom in system:
            system += [each for each in atom.bonds if atom.bonds[each] == AROMATIC and each not in system]
        seen.update(system)
        if pair_up([atom for atom in system if atom.count_free_valences() > 0]):
            for atom in system:
                atom.bonds = {other: 1 if order == AROMATIC else order for other, order in atom.bonds.items()}


def separate_charges(centre: Atom) -> None:
    """Nitro groups, N-oxides and azides get charges in the place of a fifth bond."""
    for end, order in centre.bonds.items():
        is_group = (end.element, order, len(centre.bonds)) in (("O", 2, 3), ("N", 3, 2))
        if centre.element == "N" and is_group and centre.charge == end.charge == 0 and len(end.bonds) == 1:
            centre.bond(end, order - 1)
            centre.charge, end.charge = 1, -1


def count_pi_electrons(atom: Atom) -> Optional[int]:
    """What an atom gives to an aromatic ring; None if it cannot be in one."""
    doubles = [other for other, order in atom.bonds.items() if order == 2]
    free = ELECTRONS.get(atom.element, 0) - atom.charge - atom.count_bonds()
    if (atom.element not in ELECTRONS or free < 0 or 3 in atom.bonds.values()
            or any(other not in atom.ring_neighbours for other in doubles)):
        return None
    if doubles or free == 1:
        return 1
    if atom.count_bonds() + free // 2 < 4:
        return 0
    return 2 if free > 0 else None


def find_aromatic_bonds(atoms: list[Atom]) -> None:
    """A ring is aromatic if it has 4n + 2 pi electrons, and no double bond leads out of it other than
    into another aromatic ring."""
    electrons = {atom: count for atom in atoms if (count := count_pi_electrons(atom)) is not None}
    rings = []
    for first in list(electrons):
        paths = [[first]]
        while paths:
            path = paths.pop()
            if len(path) > 2 and first in path[-1].bonds and sum(electrons[atom] for atom in path) % 4 == 2:
                rings.append(path)
            if len(path) < LONGEST_AROMATIC_RING:
                paths += [path + [each] for each in path[-1].ring_neighbours
                          if each in electrons and each not in path]
        del electrons[first]

    def is_ready(ring: list[Atom]) -> bool:
        return all(order != 2 or other in ring for atom in ring for other, order in atom.bonds.items())

    while ready := [ring for ring in rings if is_ready(ring)]:
        rings = [ring for ring in rings if ring not in ready]
        for ring in ready:
            for atom in ring:
                for other in ring:
                    if other in atom.bonds:
                        atom.bond(other, AROMATIC)


def read_molecule(tree: Tree) -> list[Atom]:
    """Returns the atoms other than hydrogen, the same however the molecule is spelt."""
    atoms = read_atoms(tree)
    for atom in list(atoms):
        holders = [other for other in atom.bonds if other.element != "H"]
        if atom.element == "H" and len(atom.bonds) == len(holders) == 1 and not atom.is_isotope:
            del holders[0].bonds[atom]
            holders[0].hydrogens += 1
            atoms.remove(atom)
    find_ring_bonds(atoms)
    for atom in atoms:
        separate_charges(atom)
    alternate_bonds(atoms)
    for atom in atoms:
        if not atom.in_brackets:
            atom.hydrogens += max(atom.count_free_valences() - (AROMATIC in atom.bonds.values()), 0)
    find_aromatic_bonds(atoms)
    return atoms


def list_features(atom: Atom, order: int) -> list[str]:
    """The symbols whose vectors are added up for an atom that is reached over a bond of this order."""
    aromatic = AROMATIC in atom.bonds.values()
    hydrogens = {0: "", 1: "H"}.get(atom.hydrogens, f"H{atom.hydrogens}")
    charge = {0: "", 1: "+", -1: "-"}.get(atom.charge, f"{atom.charge:+}")
    element, ring = atom.element.lower() if aromatic else atom.element, "°" if atom.ring_neighbours else ""
    return [atom.element, "aromatic" if aromatic else "not aromatic", f"{atom.hydrogens} H",
            f"charge {atom.charge}", "in a ring" if ring else "in no ring",
            "bond " + "-=#:"[order - 1] if order > 0 else "centre", f"[{element}{hydrogens}{charge}{ring}]"]


def unroll(atom: Atom, previous: Optional[Atom], depth: int) -> Tree:
    """The tree of an atom's neighbourhood. A path never steps straight back."""
    return Tree(features=list_features(atom, 0 if previous is None else atom.bonds[previous]),
                children=[unroll(other, atom, depth - 1)
                          for other in atom.bonds if other is not previous and depth > 0])


def find_code(tree: Tree) -> Vector:
    """The code of a molecule is the sum of the codes of its atoms' trees, scaled down."""
    codes = [encode(unroll(atom, None, NETWORK["atom_depth"])) for atom in read_molecule(tree)]
    return float(NETWORK["atom_weight"]) * sum(codes, np.zeros(NETWORK["dim"]))
