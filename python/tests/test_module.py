"""Tests of the installed package: `python -m unittest discover python/tests`."""

from __future__ import annotations

import doctest
import importlib.util
import json
import multiprocessing
import os
import pickle
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import ml_dtypes
import numpy as np
import scipy.sparse

import ipucost


def flops_of(elems: int) -> int:
    flops: int = ipucost.evaluate("binary", operation="add", elems=elems)["cost"]["flops"]
    return flops


def counts_of(values: object, **keys: object) -> list[int]:
    counts: list[int] = ipucost.evaluate("histogram", input=values, run=True, **keys)["output"]["counts"]
    return counts


class Requests(unittest.TestCase):
    def test_the_example_in_the_docstring_holds(self) -> None:
        self.assertEqual(tuple(doctest.testmod(ipucost)), (0, 2))

    def test_a_refusal_has_the_commands_message_and_spoils_nothing(self) -> None:
        with self.assertRaisesRegex(ipucost.Error, "^unknown key 'elms'; did you mean 'elems'"):
            ipucost.evaluate("uniform", elms=8)
        with self.assertRaisesRegex(ipucost.Error, "missing.npy"):
            ipucost.evaluate("histogram", input="missing.npy")
        self.assertEqual(flops_of(8), 8)

    def test_a_budget_that_is_not_met_is_in_the_record(self) -> None:
        record = ipucost.evaluate("histogram", half=True, elems="4Ki", budget={"cycles": np.int64(40_000)})
        self.assertEqual(record["budgets"], [{"metric": "cycles", "value": 48108, "limit": 40000, "passed": False}])

    def test_a_word_of_pythons_takes_an_underscore(self) -> None:
        record = ipucost.evaluate("sparse-fc", in_channels=64, out_channels=32, nz_ratio=0.25, pass_="training")
        self.assertEqual(record["params"]["pass"], "training")

    def test_the_command_is_not_a_keyword(self) -> None:
        with self.assertRaises(TypeError):
            ipucost.evaluate("dropout", op="normal", elems=8)

    def test_a_shape_and_a_numpy_type_are_taken(self) -> None:
        for dtype in (np.float16, np.dtype("float16")):
            params = ipucost.evaluate("normal", elems=np.zeros((4, 8)).shape, type=dtype)["params"]
            self.assertEqual((params["elems"], params["type"]), (32, "half"))

    def test_a_config_may_be_a_dictionary_with_any_float(self) -> None:
        config = {"model_type": "bert", "time_step_limit": [0.0, float("inf")]}
        self.assertEqual(ipucost.evaluate("model", config=config, seq=8)["cost"]["parameters"], 108_891_648)


class Records(unittest.TestCase):
    def test_a_record_is_a_dictionary_that_shows_the_commands_table(self) -> None:
        record = ipucost.evaluate("histogram", type="half", elems=4096)
        command = [ipucost.executable(), "histogram", "--half", "--elems=4096"]
        self.assertEqual(f"{record}\n", subprocess.check_output(command, encoding="utf-8", env={}))
        for copied in (json.loads(json.dumps(record)), pickle.loads(pickle.dumps(record))):
            self.assertEqual((copied, type(copied)), (record, dict))

    def test_a_plot_is_the_commands_and_needs_no_file_of_the_callers(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            ours, its = Path(folder, "ours.svg"), Path(folder, "its.svg")
            plot = ipucost.evaluate("uniform", elems=999).plot(ours)
            subprocess.check_output([ipucost.executable(), "uniform", "--elems=999", "--plot", its])
            self.assertEqual([ours.read_text("utf-8"), plot._repr_svg_()], [its.read_text("utf-8")] * 2)
        self.assertIn("<svg", ipucost.evaluate("model", config={"model_type": "bert"}, seq=8).plot().svg)

    def test_a_record_never_shows_the_figures_of_a_file_that_has_changed(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "config.json")
            path.write_text('{"model_type": "bert"}')
            record = ipucost.evaluate("model", config=path, seq=8)
            path.write_text('{"model_type": "gpt2"}')
            self.assertEqual(repr(record), repr(dict(record)))
            self.assertRaisesRegex(ipucost.Error, "changed", record.plot)


class Data(unittest.TestCase):
    def test_an_array_of_any_layout_is_counted_as_numpy_counts_it(self) -> None:
        values = np.random.default_rng(1).standard_normal((40, 30)).astype(np.float32)
        limits = np.array([-1, 0, 0.5])
        for array in (values, values.T, values[::2, 1::3], values.astype(np.float16), values.astype(">f4")):
            expected = np.histogram(array, [-np.inf, *limits, np.inf])[0]
            self.assertEqual(counts_of(array, limits=limits), expected.tolist())

    def test_lists_small_floats_and_sparse_matrices_are_inputs(self) -> None:
        rows = [[-1.0, 0.0], [2.0, 4.0]]
        small = [
            np.array(rows, dtype) for dtype in (ml_dtypes.bfloat16, ml_dtypes.float8_e4m3fn, ml_dtypes.float8_e3m4)
        ]
        for values in (rows, [-1, 0, 2, 4], scipy.sparse.lil_matrix(rows), *small):
            self.assertEqual(counts_of(values, limits=[-0.5, 3]), [1, 2, 1])
        with self.assertRaisesRegex(ipucost.Error, "input is not .* differ in length"):
            counts_of([[1], [2, 3]])

    def test_the_commands_own_pipes_are_no_input(self) -> None:
        for path in ("-", "/dev/stdin", "/dev/stdout"):
            with self.assertRaises(ipucost.Error):
                counts_of(path, input_format="txt")

    def test_a_working_folder_may_be_replaced_or_deleted(self) -> None:
        self.addCleanup(os.chdir, os.getcwd())
        with tempfile.TemporaryDirectory() as parent:
            folder = Path(parent, "work")
            for text, expected in (("1 2 -3", [1, 2]), ("-1 -2 3", [2, 1])):
                folder.mkdir()
                os.chdir(folder)
                Path("x.txt").write_text(text)
                self.assertEqual(counts_of(np.str_("x.txt"), limits=[0]), expected)
                shutil.rmtree(folder)
            self.assertEqual(flops_of(8), 8)
            with self.assertRaisesRegex(ipucost.Error, "deleted"):
                counts_of("x.txt")

    def test_an_infinite_number_is_sent(self) -> None:
        self.assertEqual(counts_of(np.array([1.0, np.inf]), limits=(0, float("inf"))), [0, 1, 1])

    def test_arrays_give_least_squares(self) -> None:
        generator = np.random.default_rng(2)
        a, b = generator.standard_normal((50, 4)), generator.standard_normal(50)
        output = ipucost.evaluate("qr", input=a, rhs=b, sparse=True, ordering=np.arange(4)[::-1], run=True)["output"]
        np.testing.assert_allclose(output["solution"], np.linalg.lstsq(a, b, rcond=None)[0], rtol=1e-12)

    def test_a_path_follows_the_working_folder_and_a_rewritten_file(self) -> None:
        self.assertEqual(flops_of(8), 8)
        before = os.getcwd()
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            try:
                for text, expected in (("1 2 -3", [1, 2]), ("-1 -2 3", [2, 1])):
                    Path("x.txt").write_text(text)
                    self.assertEqual(counts_of(Path("x.txt"), limits=[0]), expected)
            finally:
                os.chdir(before)


class Results(unittest.TestCase):
    def setUp(self) -> None:
        self.normal = np.random.default_rng(3).standard_normal

    def test_a_product_a_softmax_and_a_norm_are_numpys_rounded_once(self) -> None:
        for dtype in (np.float16, np.float32):
            left, right, gain, shift = (self.normal(shape).astype(dtype) for shape in ((2, 5, 7), (7, 3), 7, 7))
            wide = left.astype(float)
            product = ipucost.compute("matmul", input=left, input2=right)
            np.testing.assert_array_equal(product, (wide @ right.astype(float)).astype(dtype), strict=True)
            softmax = np.exp(wide) / np.exp(wide).sum(-1, keepdims=True)
            np.testing.assert_array_equal(ipucost.compute("softmax", input=left), softmax.astype(dtype), strict=True)
            norm = (wide - wide.mean(-1, keepdims=True)) / np.sqrt(wide.var(-1, keepdims=True) + 1e-5) * gain + shift
            found = ipucost.compute("layer-norm", input=left, input2=gain, input3=shift)
            np.testing.assert_array_equal(found, norm.astype(dtype), strict=True)

    def test_counts_r_and_a_solution_are_results_too(self) -> None:
        self.assertEqual(ipucost.compute("histogram", input=[-1, 2, 3], limits=[0]).tolist(), [1, 2])
        a, b = self.normal((40, 12)), self.normal((40, 3))
        r = ipucost.compute("qr", input=a)
        np.testing.assert_allclose(r.T @ r, a.T @ a, atol=1e-12)
        for rhs in (b, b[:, 0]):
            expected = np.linalg.lstsq(a, rhs, rcond=None)[0]
            np.testing.assert_allclose(ipucost.compute("qr", input=a, rhs=rhs), expected, strict=True)

    def test_a_command_without_an_array_says_so(self) -> None:
        with self.assertRaisesRegex(ipucost.Error, "no array"):
            ipucost.compute("model", config={"model_type": "vit"})
        with self.assertRaisesRegex(ipucost.Error, "no result"):
            ipucost.compute("uniform", budget={"cycles": 1}, maximize="elems=1..4")

    def test_explain_and_compare_are_keys(self) -> None:
        self.assertIn("splits", ipucost.evaluate("histogram", elems=64, explain=True)["detail"])
        self.assertNotIn("splits", ipucost.evaluate("histogram", elems=64)["detail"])
        for keys, passed in (({}, False), ({"atol": 0.2}, True)):
            record = ipucost.evaluate("unary", operation="sqrt", input=[4.0, 9.0], compare=[2.0, 3.1], **keys)
            self.assertEqual(record["compare"]["passed"], passed)

    def test_a_loss_scale_and_a_solution_need_no_asking(self) -> None:
        self.assertIsNotNone(ipucost.evaluate("loss-scale", input=[1.0, 0.25])["output"])
        self.assertEqual(ipucost.evaluate("qr", input=[[2.0]], rhs=[6.0])["output"]["solution"], [3])
        self.assertIsNone(ipucost.evaluate("qr", input=[[2.0]], rhs=[6.0], run=False)["output"])

    def test_the_version_is_the_commands(self) -> None:
        printed = subprocess.check_output([ipucost.executable(), "--version"], text=True)
        self.assertEqual(printed.split(), ["ipucost", ipucost.__version__])


class Mistakes(unittest.TestCase):
    def test_no_operand_is_made_up(self) -> None:
        with self.assertRaisesRegex(ipucost.Error, "operand is missing"):
            ipucost.compute("loss", operation="squared", input=[1.0, 2.0])

    def test_a_note_on_the_data_is_a_warning(self) -> None:
        with self.assertWarnsRegex(ipucost.DataWarning, "1 became infinite"):
            ipucost.compute("softmax", input=[1e5, 1.0], type="half")

    def test_a_mask_and_a_dictionary_are_refused(self) -> None:
        for values in (np.ma.masked_equal([1.0, 2.0], 2.0), {1: 2, 3: 4}, {1, 2}, [{1: 2}]):
            with self.assertRaises(ipucost.Error):
                ipucost.compute("unary", operation="abs", input=values)

    def test_work_that_cannot_run_has_not_passed(self) -> None:
        record = ipucost.evaluate("fill", elems="1Mi", budget={"seconds": 1})
        self.assertEqual((record["passed"], record["budgets"][0]["passed"]), (False, False))

    def test_swept_configs_and_arrays_have_labels_that_differ(self) -> None:
        configs = [{"model_type": "bert", "num_hidden_layers": layers} for layers in (1, 2)]
        rows = ipucost.sweep("model", over={"config": configs}, seq=8)
        self.assertEqual([row["config"] for row in rows], ["bert num_hidden_layers=1", "bert num_hidden_layers=2"])
        rows = ipucost.sweep("histogram", over={"input": [np.ones(2), np.ones(3)]})
        self.assertEqual([row["input"] for row in rows], ["ndarray #0", "ndarray #1"])

    def test_there_is_no_end_to_the_calls(self) -> None:
        for value in range(600):
            self.assertEqual(ipucost.compute("iota", elems=1, value=value)[0], value)

    @unittest.skipUnless(importlib.util.find_spec("torch"), "needs PyTorch")
    def test_a_tensor_may_be_bfloat16_or_need_a_gradient(self) -> None:
        torch = importlib.import_module("torch")
        tensor = torch.tensor([[1.0, -2.0], [-3.0, 4.0]], requires_grad=True).T
        for values in (tensor, tensor.bfloat16()):
            self.assertEqual(ipucost.compute("unary", operation="abs", input=values).tolist(), [[1, 3], [2, 4]])


class Sweeps(unittest.TestCase):
    def test_rows_are_flat_and_the_last_key_varies_fastest(self) -> None:
        rows = ipucost.sweep("matmul", over={"m": np.arange(1, 3), "n": (8, "1Ki")}, k=4, budget={"flops": 9000})
        found = [(row["m"], row["n"], row["flops"], row["passed"]) for row in rows]
        self.assertEqual(found, [(1, 8, 64, True), (1, 1024, 8192, True), (2, 8, 128, True), (2, 1024, 16384, False)])

    def test_a_config_object_is_swept_over_splits(self) -> None:
        config = SimpleNamespace(to_dict=lambda: {"model_type": "bert", "id2label": {0: "no", 1: "yes"}})
        over: dict[str, list[object]] = {"batch": [1, 4096], "layers": [[12], [5, 7]]}
        rows = ipucost.sweep("model", over=over, config=config, seq=128, budget={"seconds": 1e6})
        self.assertEqual([row["layers"] for row in rows], ["12", "5,7"] * 2)
        self.assertEqual([(row["fits"], row["passed"]) for row in rows], [(True, True)] * 2 + [(False, False)] * 2)
        self.assertTrue(all(isinstance(cell, (str, int, float, type(None))) for row in rows for cell in row.values()))
        self.assertNotIn("config", rows[0])

    def test_a_slow_sweep_keeps_its_order_and_stops_at_its_first_mistake(self) -> None:
        sizes = range(1000, 1200)
        rows = ipucost.sweep("matmul", over={"m": sizes}, k=768, n=768)
        self.assertEqual([row["flops"] for row in rows], [2 * m * 768 * 768 for m in sizes])
        with self.assertRaisesRegex(ipucost.Error, "^at m=0: "):
            ipucost.sweep("matmul", over={"m": [*range(2000, 2200), 0, -1, *sizes]}, k=768, n=768)

    def test_a_key_of_the_config_is_swept(self) -> None:
        over = {"set.num_hidden_layers": [1, 2]}
        rows = ipucost.sweep("model", over=over, config={"model_type": "bert"}, seq=8, set={"intermediate_size": 768})
        self.assertEqual([row["set.num_hidden_layers"] for row in rows], [1, 2])
        self.assertEqual(rows[1]["parameters"] - rows[0]["parameters"], 6 * (768 * 768 + 768) + 4 * 768)

    def test_a_mistake_names_its_point_or_its_key(self) -> None:
        with self.assertRaisesRegex(ipucost.Error, "^at bins=1: --bins"):
            ipucost.sweep("histogram", over={"bins": [2, 1]}, elems=8)
        with self.assertRaisesRegex(TypeError, "iterable"):
            ipucost.sweep("histogram", over={"type": "half"}, elems=8)
        with self.assertRaisesRegex(TypeError, "both swept and given"):
            ipucost.sweep("histogram", over={"elems": [4]}, elems=8)


class Process(unittest.TestCase):
    def test_threads_get_their_own_answers(self) -> None:
        with ThreadPoolExecutor(8) as pool:
            self.assertEqual(list(pool.map(flops_of, range(1, 400))), list(range(1, 400)))

    @unittest.skipUnless(hasattr(os, "fork"), "it needs fork")
    def test_forked_workers_get_their_own_answers(self) -> None:
        self.assertEqual(flops_of(8), 8)
        with multiprocessing.get_context("fork").Pool(3) as pool:
            self.assertEqual(pool.map(flops_of, range(1, 400)), list(range(1, 400)))
        self.assertEqual(flops_of(9), 9)

    @unittest.skipUnless(hasattr(signal, "setitimer"), "it needs a timer")
    def test_an_interrupted_request_leaves_no_answer_behind(self) -> None:
        self.addCleanup(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, signal.default_int_handler))
        with self.assertRaises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.05)
            ipucost.evaluate("normal", elems="1Ti", tiles="all", run=True)
        self.assertEqual(flops_of(8), 8)

    @unittest.skipUnless(hasattr(signal, "setitimer"), "it needs a timer")
    def test_a_request_from_a_signal_handler_is_refused(self) -> None:
        self.addCleanup(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, lambda *_: flops_of(8)))
        with self.assertRaisesRegex(ipucost.Error, "signal handler"):
            signal.setitimer(signal.ITIMER_REAL, 0.2)
            ipucost.evaluate("normal", elems="1Ti", tiles="all", run=True)
        self.assertEqual(flops_of(8), 8)

    @unittest.skipUnless(hasattr(signal, "setitimer"), "it needs a timer")
    def test_the_command_ends_with_a_parent_that_is_killed(self) -> None:
        script = (
            "import ipucost, signal; signal.alarm(1); ipucost.evaluate('normal', elems='1Ti', tiles='all', run=True)"
        )
        # The command shares the script's standard error, so this returns only once both have ended.
        done = subprocess.run([sys.executable, "-c", script], check=False, stderr=subprocess.PIPE, timeout=30)
        self.assertEqual(done.returncode, -signal.SIGALRM)

    def test_an_install_into_a_folder_runs_its_own_command_and_no_other(self) -> None:
        site = Path(ipucost.__file__).parent.parent
        with tempfile.TemporaryDirectory() as root:
            target = Path(root, "a", "b", "c").resolve()
            for folder in site.glob("ipucost*"):
                shutil.copytree(folder, target / folder.name)
            (record,) = target.glob("*.dist-info/RECORD")
            (recorded,) = (line.split(",")[0] for line in record.read_text().splitlines() if "bin/ipucost" in line)
            for path in (target / "bin/ipucost", target / recorded):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text("a stranger")
            shutil.copy(ipucost.executable(), target / "bin/ipucost")
            command = [sys.executable, "-c", "import ipucost; print(ipucost.executable())"]
            found = subprocess.check_output(command, cwd=target, text=True)
            self.assertEqual(found.strip(), str(target / "bin/ipucost"))

    def test_an_assembly_kernel_computes_on_arrays(self) -> None:
        source = Path(__file__).parents[2] / "examples" / "scale.S"
        values = np.arange(14, dtype=np.float32)
        result = ipucost.compute("asm", file=source, entry="Shared", n=7, input=values, include_dir=source.parent)
        np.testing.assert_array_equal(result, 1.5 * values)

    def test_the_module_runs_as_the_command(self) -> None:
        arguments = ["histogram", "--half", "--elems=4096", "--print=cycles", "--budget=cycles=1"]
        command = [sys.executable, "-m", "ipucost", *arguments]
        done = subprocess.run(command, check=False, capture_output=True, text=True, env={})
        self.assertEqual((done.returncode, done.stdout), (3, "48108\n"))
