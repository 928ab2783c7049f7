from tests.harness import EXAMPLES


def test_a_model_lists_the_labels_that_its_lexicon_lacks(service, corpus):
    seeds = service.upload("seeds", [{"lemma": "lend", "label": "13.1"}, {"lemma": "rent", "label": "giv-13.1"}])
    model = service.train(corpora=[corpus], seeds=[seeds], lexicon=service.upload("lexicons", EXAMPLES / "lexicon.xml"))
    assert service.call("GET", f"/models/{model}")["classes_outside_lexicon"] == ["giv-13.1"]
