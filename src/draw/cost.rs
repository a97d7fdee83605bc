//! What a game's moves cost, and so how much work a check can spend on each thing.

use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// The most nodes that naive minimax spends on a position.
    pub naive_nodes: u64,
    /// The same for plain alpha-beta, with a depth and without.
    pub full_depth_nodes: u64,
    pub whole_game_nodes: u64,
    /// Without a depth: how many large positions are drawn, and the nodes of the largest.
    pub endgames: u64,
    pub endgame_nodes: u64,
    /// The positions of each level from which a tree's size is estimated.
    pub sample: usize,
    /// The most replies to a move that a careful player looks at.
    pub replies: usize,
    /// The games that are played without that care, in case they last anyway.
    pub careless_games: u32,
    /// The games that are played in search of a near win, and the moves of each.
    pub finishing_games: u32,
    pub finishing_moves: usize,
    /// The moves that a tour plays for each of its questions.
    pub tour_moves: usize,
    /// The random games that show two positions to be the same. With none, their text has to do.
    pub playouts: u64,
    /// The nodes to see whether a search that looks further could have given an answer.
    pub leeway_nodes: u64,
    /// The narrow windows under which a large question is asked.
    pub large_windows: usize,
    /// The most nodes for a search that gives only a note, or one piece of evidence among many.
    pub side_nodes: u64,

    /// A call may take `patience`, and `slowest_ratio` times as long as the reference took or as
    /// an earlier call did. The first gets `warming_up` more, to load or compile something.
    pub patience: Duration,
    pub slowest_ratio: u32,
    pub warming_up: Duration,
    /// Whether a late call is a hang once the solver has answered a question of its size.
    pub is_hang_by_size: bool,
    /// A solver is slow once a call takes `slow_time`, and `slow_ratio` times the reference's time.
    pub slow_time: Duration,
    pub slow_ratio: u32,
    pub shrink_time: Duration,
    /// The time for a note that needs searches.
    pub note_time: Duration,
    /// For gains, whole trees are walked if they have at most this many nodes together.
    pub counted_nodes: u64,

    /// For a player: the nodes to see what it owes in a position, to guess whether a miss there
    /// could be proved, and to prove one.
    pub duty_nodes: u64,
    pub glance_nodes: u64,
    pub proof_nodes: u64,
    /// The nodes that go into each round of its positions.
    pub round_nodes: u64,
}

impl Cost {
    /// A move is a call of a Rust function.
    pub const CHEAP: Self = Self {
        naive_nodes: 600_000,
        // Enough to see six or seven moves ahead in chess.
        full_depth_nodes: 20_000_000,
        whole_game_nodes: 600_000,
        endgames: 24,
        endgame_nodes: 600_000,
        sample: 24,
        replies: usize::MAX,
        careless_games: 0,
        finishing_games: 16,
        finishing_moves: 125,
        tour_moves: 256,
        playouts: 3,
        leeway_nodes: 60_000,
        large_windows: 2,
        side_nodes: u64::MAX,

        patience: Duration::from_secs(10),
        slowest_ratio: 50,
        warming_up: Duration::ZERO,
        // The reference's times are so short that one stall would pass for a size.
        is_hang_by_size: false,
        slow_time: Duration::from_millis(500),
        slow_ratio: 100,
        shrink_time: Duration::from_secs(10),
        note_time: Duration::from_secs(5),
        counted_nodes: 20_000_000,
        duty_nodes: 200_000,
        glance_nodes: 400,
        proof_nodes: 2_000_000,
        round_nodes: 60_000,
    };

    /// A move in another process, often in Python, costs a hundred times as much.
    pub const DEAR: Self = Self {
        naive_nodes: 30_000,
        full_depth_nodes: 2_000_000,
        whole_game_nodes: 100_000,
        endgames: 8,
        endgame_nodes: 8000,
        sample: 6,
        replies: 12,
        careless_games: 1,
        finishing_games: 3,
        finishing_moves: 24,
        tour_moves: 64,
        playouts: 0,
        leeway_nodes: 12_000,
        large_windows: 1,
        side_nodes: 1000,

        patience: Duration::from_secs(5),
        slowest_ratio: 20,
        warming_up: Duration::from_secs(10),
        is_hang_by_size: true,
        slow_time: Duration::from_secs(1),
        slow_ratio: 1,
        shrink_time: Duration::from_secs(5),
        note_time: Duration::from_secs(1),
        counted_nodes: 400_000,
        duty_nodes: 10_000,
        glance_nodes: 60,
        proof_nodes: 100_000,
        round_nodes: 3000,
    };

    /// The same, where each leaf of a tree takes a search of its own.
    pub const fn with_dear_leaves(self) -> Self {
        Self { naive_nodes: self.naive_nodes / 10, ..self }
    }
}
