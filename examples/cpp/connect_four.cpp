// Connect Four with a negamax search, and all that it takes to speak the protocol:
//
//     c++ -O2 -std=c++17 -o adapter examples/cpp/connect_four.cpp
//     prunecheck check --depth 6 --negamax --windows --rules connect-four -- ./adapter

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <iostream>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>

namespace {

// The game and the search. They know nothing of prunecheck.

constexpr int kWin = 1000;
constexpr int kInfinity = 100000;

struct Board {
  // A column is seven bits, from the bottom up. The seventh is never set.
  std::array<std::uint64_t, 2> discs{};
  int mover = 0;

  static std::uint64_t cell(int column, int row) { return 1ULL << (7 * column + row); }

  bool has_won(int side) const {
    const std::array<int, 4> steps{1, 6, 7, 8};
    return std::any_of(steps.begin(), steps.end(), [&](int step) {
      const std::uint64_t pairs = discs[side] & (discs[side] >> step);
      return (pairs & (pairs >> (2 * step))) != 0;
    });
  }

  std::vector<int> moves() const {
    std::vector<int> open;
    if (has_won(1 - mover)) return open;
    for (int column = 0; column < 7; ++column) {
      if (((discs[0] | discs[1]) & cell(column, 5)) == 0) open.push_back(column);
    }
    return open;
  }

  Board play(int column) const {
    Board next = *this;
    const std::uint64_t taken = discs[0] | discs[1];
    next.discs[mover] |= (taken + cell(column, 0)) & ~taken;
    next.mover = 1 - mover;
    return next;
  }

  // For the first player, who likes the middle column.
  int score() const {
    if (has_won(0)) return kWin;
    if (has_won(1)) return -kWin;
    const auto middle = [&](int side) { return std::bitset<6>(discs[side] >> 21).count(); };
    return static_cast<int>(middle(0)) - static_cast<int>(middle(1));
  }
};

int negamax(const Board& board, int depth, int alpha, int beta) {
  const std::vector<int> moves = board.moves();
  if (depth == 0 || moves.empty()) return board.mover == 0 ? board.score() : -board.score();
  int best = -kInfinity;
  for (const int column : moves) {
    best = std::max(best, -negamax(board.play(column), depth - 1, -beta, -std::max(alpha, best)));
    if (best >= beta) break;
  }
  return best;
}

// The client. The requests are described in docs/protocol.md.

using Held = std::unordered_map<int, Board>;

void write_view(std::ostream& reply, const Board& board) {
  reply << (board.mover == 0 ? " max " : " min ") << board.moves().size() << ' ' << board.score();
}

void write_board(std::ostream& reply, const Board& board) {
  for (int row = 5; row >= 0; --row) {
    for (int column = 0; column < 7; ++column) {
      const auto holds = [&](int side) { return (board.discs[side] & Board::cell(column, row)); };
      reply << (holds(0) != 0 ? 'X' : holds(1) != 0 ? 'O' : '.');
    }
    reply << "\\n";
  }
}

// An end of a window may be "inf".
int read_bound(std::istream& request) {
  std::string word;
  request >> word;
  return static_cast<int>(std::clamp<double>(std::stod(word), -kInfinity, kInfinity));
}

void answer(const std::string& verb, std::istream& request, std::ostream& reply, Held& held) {
  int handle = 0;
  request >> handle;
  if (verb == "hello") {
    reply << "1 1 fresh plain-score";
  } else if (verb == "start") {
    held[handle] = Board{};
  } else if (verb == "look") {
    write_view(reply, held.at(handle));
  } else if (verb == "show") {
    write_board(reply, held.at(handle));
  } else if (verb == "moves") {
    const char* gap = "";
    for (const int column : held.at(handle).moves()) {
      reply << gap << column;
      gap = "\t";
    }
  } else if (verb == "play") {
    // This score needs neither the root nor the depth.
    int from = 0, place = 0;
    std::string depth, less_for;
    while (request >> handle >> from >> place >> depth >> less_for) {
      const Board next = held.at(from).play(held.at(from).moves().at(place));
      write_view(reply, held[handle] = next);
    }
  } else if (verb == "search") {
    int from = 0, depth = 0;
    request >> from >> depth;
    const int alpha = read_bound(request);
    const int beta = read_bound(request);
    held[handle] = Board(held.at(from));
    reply << negamax(held[handle], depth, alpha, beta) << " - -";
  }
}

}  // namespace

int main() {
  Held held;
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream request(line);
    std::ostringstream reply;
    std::string verb;
    request >> verb;
    answer(verb, request, reply, held);
    std::cout << "@prunecheck " << verb << ' ' << reply.str() << std::endl;
  }
}
