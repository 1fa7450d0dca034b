"""Saved models."""

import numpy as np
import pytest
from conftest import COSTS, SAMPLES, customers

import pyinb
from pyinb import InputError
from pyinb.jvm import java, wrapper_module


@pytest.fixture
def saved(tmp_path):
    pyinb.INB(COSTS).fit(*customers()).save(tmp_path / "a.model")
    return tmp_path / "a.model"


def bank():
    pyinb.start()
    return wrapper_module("weka.core.converters").load_any_file(
        str(SAMPLES / "bank.arff"), class_index="last"
    )


def test_weka_opens_our_model_with_the_files_own_header(command, tmp_path):
    command(
        "fit", SAMPLES / "bank.arff", "--costs", SAMPLES / "bank.cost", "-o", tmp_path / "a.model"
    )
    classifier, header = wrapper_module("weka.classifiers").Classifier.deserialize(
        str(tmp_path / "a.model")
    )
    data = bank()
    assert header.equal_headers(data) is None
    decided = np.array(["no", "yes"])[classifier.distributions_for_instances(data).argmax(axis=1)]
    np.testing.assert_array_equal(decided, pyinb.load(tmp_path / "a.model").predict(data))


@pytest.mark.parametrize(
    "command_line",
    [
        "weka.classifiers.bayes.INB -K 3 -cost-matrix '[0 1; 9 0]'".replace("'", '"'),
        "weka.classifiers.trees.J48",
    ],
)
def test_we_open_wekas_model(command_line, tmp_path):
    data = bank()
    classifier = wrapper_module("weka.core.classes").from_commandline(
        command_line, "weka.classifiers.Classifier"
    )
    classifier.build_classifier(data)
    classifier.serialize(str(tmp_path / "a.model"), header=data.template_instances(data))
    decided = np.array(["no", "yes"])[classifier.distributions_for_instances(data).argmax(axis=1)]
    ours = pyinb.load(tmp_path / "a.model").predict(pyinb.read(SAMPLES / "bank.arff"))
    np.testing.assert_array_equal(ours, decided)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda content: content[: len(content) // 2], "damaged or cut short"),
        (lambda content: content[:9000] + bytes([content[9000] ^ 1]) + content[9001:], "checksum"),
        (lambda content: b"", "not a Weka or pyinb model"),
        (lambda content: b"\x80\x04 a pickle, or anything else", "not a Weka or pyinb model"),
        (
            lambda content: content[:-18].replace(b"xp\0\0\0\x01", b"xp\0\0\0\x63", 1),
            "format 99, from a newer",
        ),
    ],
)
def test_a_damaged_foreign_or_newer_file_is_refused(saved, damage, message):
    saved.write_bytes(damage(saved.read_bytes()))
    with pytest.raises(InputError, match=f"a.model: .*{message}"):
        pyinb.load(saved)


@pytest.mark.parametrize("packed", [False, True])
def test_a_class_outside_the_allow_list_is_refused_by_name(tmp_path, packed):
    stranger = java("java.util.PriorityQueue")()
    content = java("weka.core.SerializedObject")(stranger, True) if packed else stranger
    java("weka.core.SerializationHelper").write(str(tmp_path / "a.model"), content)
    with pytest.raises(
        InputError, match=r"java\.util\.PriorityQueue, which is not on the allow-list"
    ):
        pyinb.load(tmp_path / "a.model")


def test_long_labels_survive(tmp_path):
    pyinb.INB().fit(*customers(labels=("a" * 300, "b"))).save(tmp_path / "a.model")
    assert pyinb.load(tmp_path / "a.model").classes_[0] == "a" * 300
