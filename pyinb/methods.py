"""The registry: every method's name, and the Weka command line that it stands for."""

from dataclasses import dataclass
from typing import Any

from pyinb.errors import InputError


@dataclass(frozen=True)
class Method:
    description: str
    classifier: str
    """The Weka class and its options."""
    base: str = ""
    """What follows `-W`."""


_THRESHOLDED = "weka.classifiers.meta.Thresholded"

METHODS = {
    "inb": Method("Fang's Inference-Based Naive Bayes", "weka.classifiers.bayes.INB"),
    "nb": Method("Naive Bayes, blind to the costs", f"{_THRESHOLDED} -most-probable"),
    "thr": Method("Naive Bayes, thresholded by the costs", _THRESHOLDED),
}

DEFAULT_METHOD = "inb"
DEFAULT_COMPARISON = ("inb", "thr", "nb")


def require_known(method: str) -> None:
    """Refuses what is neither a name nor like a Weka class, without starting Java."""
    name = method.strip().partition(" ")[0]
    if name.lower() not in METHODS and "." not in name and not name[:1].isupper():
        raise InputError(
            f"there is no method '{name}'. The methods are {', '.join(METHODS)}, "
            "and any Weka classifier, such as weka.classifiers.trees.J48"
        )


def make_classifier(method: str, matrix: Any, seed: int) -> Any:
    """A Java classifier for a name, a name with Weka options ("inb -K 5") or any command line."""
    from pyinb.jvm import java, java_errors  # not above: --help lists the names, and needs no Java

    require_known(method)
    name, _, options = method.strip().partition(" ")
    known = METHODS.get(name.lower())
    command = (
        f"{known.classifier} {options} {known.base and '-W ' + known.base}" if known else method
    )
    with java_errors():
        classifier = java("pyinb.adapter.Parts").create(
            java("weka.classifiers.Classifier"), command
        )
        if not isinstance(classifier, java("pyinb.adapter.TableClassifier")):
            base, classifier = classifier, java(_THRESHOLDED)()
            classifier.setClassifier(base)
        if classifier.getCostMatrix().size() > 1:
            raise InputError(f"give the costs by label, not in the options of '{name}'")
        classifier.setCostMatrix(matrix)
        if classifier.getSeed() == 1:  # unless the options set their own
            classifier.setSeed((seed + 2**31) % 2**32 - 2**31)
    return classifier
