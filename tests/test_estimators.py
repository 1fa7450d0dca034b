import numpy as np
import pandas as pd
import pytest
from conftest import COSTS, SAMPLES, customers
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import GridSearchCV

import pyinb
from pyinb import INB, DataWarning, InputError
from pyinb.jvm import java, wrapper_module

X, y = customers()
TEST, TEST_LABELS = customers(seed=1)


@given(seed=st.integers(0, 999), k=st.integers(1, 30), mode=st.sampled_from(["batch", "online"]))
def test_the_order_of_training_rows_changes_no_decision(seed, k, mode):
    order = np.random.default_rng(seed).permutation(len(X))
    np.testing.assert_array_equal(
        INB(COSTS, k, mode).fit(X.iloc[order], y.iloc[order]).predict(TEST),
        INB(COSTS, k, mode).fit(X, y).predict(TEST),
    )


@given(seed=st.integers(0, 999))
def test_test_labels_are_never_read(seed):
    def decided_yes(labels):
        table = pyinb.evaluate(X, y, COSTS, test=(TEST, labels))
        return (table.tp + table.fp).tolist()

    assert decided_yes(np.random.default_rng(seed).choice(["no", "yes"], len(TEST))) == decided_yes(
        TEST_LABELS
    )


def test_online_mode_decides_each_row_as_if_it_came_alone():
    online, batch = (INB(COSTS, 3, mode).fit(X, y) for mode in ("online", "batch"))
    alone = [batch.predict(TEST[row : row + 1])[0] for row in range(len(TEST))]
    assert online.predict(TEST).tolist() == alone != batch.predict(TEST).tolist()


def test_probabilities_are_those_of_naive_bayes():
    np.testing.assert_array_equal(
        INB(COSTS).fit(X, y).predict_proba(TEST), pyinb.method("nb").fit(X, y).predict_proba(TEST)
    )


def test_partial_fit_reaches_the_model_of_all_rows():
    model = INB(COSTS, k=4).partial_fit(X[:1], y[:1], classes=["no", "yes"])
    model.partial_fit(X[1:100], y[1:100]).partial_fit(X[100:], y[100:])
    np.testing.assert_array_equal(model.predict(TEST), INB(COSTS, k=4).fit(X, y).predict(TEST))


def test_columns_and_categories_are_matched_by_name():
    model = INB(COSTS).fit(X, y)
    other = (
        TEST.assign(region=TEST.region.str.upper(), extra=1).iloc[:, ::-1].rename(columns=str.title)
    )
    np.testing.assert_array_equal(model.predict_proba(other), model.predict_proba(TEST))
    with pytest.raises(InputError, match="no column 'visits'"):
        model.predict(TEST.drop(columns="visits"))


def test_an_unseen_category_is_missing_and_counted():
    model = INB(COSTS).fit(X, y)
    with pytest.warns(DataWarning, match="2 rows in 'region'"):
        unseen = model.predict_proba(TEST[:2].assign(region="mars"))
    np.testing.assert_array_equal(unseen, model.predict_proba(TEST[:2].assign(region=None)))


@pytest.mark.parametrize("labels", [(0, 1), (False, True), (10, 2), ("10", "2"), (0.0, 1.0)])
def test_labels_keep_their_type_through_a_file(labels, tmp_path):
    typed = y.map(dict(zip(["no", "yes"], labels, strict=True)))
    INB(pyinb.Costs.binary(labels[1], fp=1, fn=6)).fit(X, typed).save(tmp_path / "a.model")
    model = pyinb.load(tmp_path / "a.model")
    expected = INB(COSTS).fit(X, y)
    assert model.classes_.tolist() == sorted(labels)
    assert (model.predict(TEST) == labels[1]).tolist() == (expected.predict(TEST) == "yes").tolist()
    positive = model.predict_proba(TEST)[:, sorted(labels).index(labels[1])]
    np.testing.assert_allclose(positive, expected.predict_proba(TEST)[:, 1])


def test_the_weight_column_weights_rows_and_predicts_nothing():
    weights = np.random.default_rng(0).integers(0, 4, len(X))
    np.testing.assert_array_equal(
        INB(COSTS).fit(X.assign(**{pyinb.WEIGHT: weights}), y).predict_proba(TEST),
        INB(COSTS).fit(X, y, sample_weight=weights).predict_proba(TEST),
    )


def test_grid_search_runs_in_two_processes():
    search = GridSearchCV(INB(COSTS), {"k": [1, 9]}, n_jobs=2, cv=2, error_score="raise").fit(X, y)
    assert search.best_estimator_.k_ == search.best_params_["k"]


def test_the_defaults_are_javas():
    ours = INB().fit(X, y).to_weka().jobject
    assert (
        list(ours.getOptions())[2:] == list(java("weka.classifiers.bayes.INB")().getOptions())[2:]
    )


@pytest.mark.parametrize("name", ["inb", "thr"])
def test_instances_and_wekas_evaluation_give_our_cost(name):
    pyinb.start()
    data = wrapper_module("weka.core.converters").load_any_file(
        str(SAMPLES / "bank.arff"), class_index="last"
    )
    training, test = data.train_test_split(66)
    costs = pyinb.Costs.read(SAMPLES / "bank.cost")
    weka_model = pyinb.method(name, costs=costs).fit(training).to_weka()
    evaluation = wrapper_module("weka.classifiers").Evaluation(training, costs.to_weka())
    evaluation.test_model(weka_model, test)
    ours = pyinb.evaluate(training, costs=costs, methods=[name], test=test)
    assert ours.total_cost[0] == pytest.approx(evaluation.total_cost)


@pytest.mark.parametrize(
    ("rows", "labels", "message"),
    [
        (X, ["yes"] * len(X), "only one class"),
        (X, X.spend.fillna(0), "continuous numbers"),
        (X, np.arange(len(X)), "300 different numbers"),
        (X.assign(bought=y), y, "also a column of X"),
        (X.assign(spend=np.inf).set_axis(range(7, 307)), y, "row 7: 'spend' is Infinity"),
        (pd.concat([X, X], axis=1), y, "more than one column is called"),
    ],
)
def test_bad_training_data_is_refused(rows, labels, message):
    with pytest.raises(InputError, match=message):
        INB().fit(rows, labels)


def test_arrow_columns_and_plain_arrays_give_the_frames_probabilities():
    X, y = customers()
    expected = pyinb.INB().fit(X, y).predict_proba(X)
    arrow = X.convert_dtypes(dtype_backend="pyarrow").astype({"joined": "date32[pyarrow]"})
    np.testing.assert_array_equal(pyinb.INB().fit(arrow, y).predict_proba(arrow), expected)
    numbers = X[["spend", "visits"]]
    model = pyinb.INB().fit(numbers, y)
    np.testing.assert_array_equal(
        model.predict_proba(numbers.to_numpy()), model.predict_proba(numbers)
    )
