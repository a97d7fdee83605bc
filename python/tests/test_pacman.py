"""The Pacman preset, on a stand-in with the course's interface: a corridor with a ghost."""

import math
import sys
import types
from dataclasses import dataclass, replace
from unittest import mock

from programs import Case

from prunecheck import Mismatch, presets

LENGTH = 7
STEPS = {"East": 1, "West": -1, "Stop": 0}


@dataclass
class GameState:
    places: tuple = (0, LENGTH - 1)
    food: frozenset = frozenset({1, 2, 4})
    score: int = 0

    def initialize(self, maze, ghosts):
        pass

    def getNumAgents(self):
        return 2

    def getPacmanPosition(self):
        return self.places[0], 0

    def getGhostPositions(self):
        return [(self.places[1], 0)]

    def isWin(self):
        return not self.food

    def isLose(self):
        return self.places[0] == self.places[1]

    def getLegalActions(self, agent):
        is_over = self.isWin() or self.isLose()
        place = self.places[agent]
        ways = [way for way, step in STEPS.items() if 0 <= place + step < LENGTH]
        return [] if is_over else ways[: -1 if agent else None]

    def generateSuccessor(self, agent, action):
        places = tuple(p + STEPS[action] * (n == agent) for n, p in enumerate(self.places))
        eaten = self.food & {places[0]}
        return replace(self, places=places, food=self.food - eaten, score=self.score + len(eaten))


class MinimaxAgent:
    depth = 2

    def evaluationFunction(self, state):
        return state.score

    def leaf(self, state):
        return self.evaluationFunction(state)

    def actions(self, state, agent):
        return state.getLegalActions(agent)

    def value(self, state, agent, depth):
        actions = self.actions(state, agent)
        if depth == 0 or not actions:
            return self.leaf(state)
        after = (state.generateSuccessor(agent, action) for action in actions)
        return (max, min)[agent](self.value(next, 1 - agent, depth - agent) for next in after)

    def getAction(self, state):
        def worth(action):
            return self.value(state.generateSuccessor(0, action), 1, self.depth)

        return max(self.actions(state, 0), key=worth)


class AlphaBetaAgent(MinimaxAgent):
    """As the course asks, it does not prune on equality."""

    def search(self, state, agent, depth, alpha, beta):
        best = None
        for action in state.getLegalActions(agent) if depth else []:
            after = state.generateSuccessor(agent, action)
            value = self.search(after, 1 - agent, depth - agent, alpha, beta)[0]
            if best is None or (value < best[0] if agent else value > best[0]):
                best = value, action
            alpha, beta = (alpha, min(beta, value)) if agent else (max(alpha, value), beta)
            if alpha > beta:
                break
        return best or (self.leaf(state), None)

    def getAction(self, state):
        return self.search(state, 0, self.depth, -math.inf, math.inf)[1]


class ExpectimaxAgent(MinimaxAgent):
    def value(self, state, agent, depth):
        actions = state.getLegalActions(agent)
        if not (agent and depth and actions):
            return super().value(state, agent, depth)
        after = [state.generateSuccessor(agent, action) for action in actions]
        return sum(self.value(next, 0, depth - 1) for next in after) / len(after)


class Pacman(Case):
    def setUp(self):
        maze = types.SimpleNamespace(getNumGhosts=lambda: 1)
        layout = types.SimpleNamespace(__file__="layout.py", tryToLoad=lambda path: maze)
        patch = mock.patch.dict(sys.modules, pacman=sys.modules[__name__], layout=layout)
        patch.start()
        self.addCleanup(patch.stop)

    def test_a_right_agent_passes_even_if_it_reads_the_score_itself(self):
        class Direct(MinimaxAgent):
            def leaf(self, state):
                return state.score

        for agent in (MinimaxAgent(), Direct()):
            folder = self.folder()
            passed = presets.check_pacman(agent, cases=50, save_to=folder)
            self.assertGreaterEqual(passed.at_full_depth, 20)
            self.assertEqual(len(list(folder.glob("*.json"))), 1)

    def test_a_bug_that_ties_would_hide_is_caught_and_replays(self):
        class Rounding(MinimaxAgent):
            def leaf(self, state):
                return int(self.evaluationFunction(state))

        folder = self.folder()
        with self.assertRaisesRegex(Mismatch, "to break ties") as raised:
            presets.check_pacman(Rounding(), fix_time=0, save_to=folder)
        self.assertIn("Rounding, in Python", next(folder.glob("*.html")).read_text("utf-8"))
        with self.assertRaises(Mismatch):
            presets.check_pacman(Rounding(), replay=raised.exception.replay)

    def test_an_agent_may_leave_out_stop_but_no_other_action(self):
        class Restless(MinimaxAgent):
            banned = "Stop"

            def actions(self, state, agent):
                actions = state.getLegalActions(agent)
                return [way for way in actions if agent or way != self.banned] or actions

        self.assertIn("leaves out `Stop`", str(presets.check_pacman(Restless(), cases=50)))
        Restless.banned = "East"
        with self.assertRaises(Mismatch):
            presets.check_pacman(Restless(), fix_time=0)

    def test_an_agent_is_registered_and_known_by_what_it_inherits(self):
        class Gambler(ExpectimaxAgent):
            def registerInitialState(self, state):
                self.meal = len(state.food)

            def evaluationFunction(self, state):
                return state.score / self.meal + abs(state.places[0] - state.places[1]) ** 2

        agent = Gambler()
        self.assertEqual(presets.check_pacman(agent, cases=50).compared, 50)
        self.assertEqual(vars(agent), {})

    def test_alpha_beta_must_prune_but_not_on_equality(self):
        class Idle(AlphaBetaAgent):
            getAction = MinimaxAgent.getAction

        for nodes in ({}, {"nodes": GameState.generateSuccessor}):
            passed = presets.check_pacman(AlphaBetaAgent(), depth=3, cases=150, **nodes)
            self.assertNotIn("lost pruning", str(passed))
        with self.assertRaisesRegex(Mismatch, "lost-pruning"):
            presets.check_pacman(Idle(), depth=3, cases=150, fix_time=0)

    def test_the_names_of_other_years(self):
        class Renamed(MinimaxAgent):
            def getAction(self, state):
                return super().getAction(Old(state))

        @dataclass
        class Old:
            state: GameState

            def __getattr__(self, name):
                return getattr(self.state, name)

            def generateSuccessor(self, agent, action):
                return Old(self.state.getNextState(agent, action))

        play = GameState.generateSuccessor
        del GameState.generateSuccessor
        self.addCleanup(setattr, GameState, "generateSuccessor", play)
        with mock.patch.object(GameState, "getNextState", play, create=True):
            self.assertEqual(presets.check_pacman(Renamed(), cases=30).compared, 30)
