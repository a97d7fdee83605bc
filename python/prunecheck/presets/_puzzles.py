"""Chess positions with an ending or a rare move in reach. Random play meets too few of either.

White is to move in each, and the preset adds its mirror image for Black. A replay line names a
puzzle by its place, so a new one goes at the end.
"""

PUZZLES = {
    "Ra8 mates": "6k1/5ppp/8/8/8/2n5/1P6/R3K3 w - -",
    "Nxd4 allows mate": "r5k1/5ppp/8/8/3p4/1N6/5PPP/6K1 w - -",
    "Rb7 mates in two": "7k/8/8/8/8/8/1R6/R3K3 w - -",
    "Qxf7 stalemates, and throws a win away": "7k/5r2/6K1/8/8/8/8/5Q2 w - -",
    "Kc1 stalemates, and saves the game": "8/8/8/8/8/p7/p2K4/k7 w - -",
    "Rg8 forces Black to stalemate": "7k/7p/8/8/8/8/5q2/6RK w - -",
    "Nxc3 leaves too little to mate with": "8/8/8/4k3/8/2p5/8/KN6 w - -",
    "axb8=Q takes and promotes": "1n5k/P7/8/8/8/8/8/K7 w - -",
    "f8=N mates": "6nb/5Ppk/6pp/8/8/8/8/K7 w - -",
    "f8=Q stalemates, and a rook does not": "8/5P1k/5K2/8/8/8/8/8 w - -",
    "exd6 en passant wins a pawn": "4k3/8/8/3pP3/8/8/8/4K3 w - d6",
    "fxg6 en passant mates, through the pawn that it takes": "8/5K2/7p/R4Ppk/7p/7P/8/8 w - g6",
    "g4 would mate, but for en passant": "8/8/6pp/6pk/7p/7P/6P1/K7 w - -",
    "O-O mates": "8/8/8/4R3/8/5k1P/7P/4K2R w K -",
    "O-O-O mates": "8/8/8/4R3/8/1P1k4/1P6/R3K3 w Q -",
    "O-O would mate, but passes through check": "8/8/b7/4R3/8/5k1P/7P/4K2R w K -",
}
