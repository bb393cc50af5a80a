import pytest
from rdkit import Chem

from zeolit.errors import raise_failure
from zeolit.osda.reactions import react, reactions
from zeolit.osda.routes import Catalogue

EXAMPLES = {
    "Menshutkin alkylation": "C1CN2CCN1CC2 CI C[N+]12CCN(CC1)CC2",
    "Menshutkin alkylation of every amine": "CN(C)CCN1CCCC1 CCI CC[N+](C)(C)CC[N+]1(CC)CCCC1",
    "Diquaternary ammonium from a dihalide": "BrCCCCCCBr CN(C)C C[N+](C)(C)CCCCCC[N+](C)(C)C",
    "Exhaustive methylation of a primary amine": "NC1CCCCC1 C[N+](C)(C)C1CCCCC1",
    "Exhaustive methylation of a secondary amine": "CC1CCCC(C)N1 CC1CCCC(C)[N+]1(C)C",
    "Spiro-ammonium formation, five-membered": "C1CCNC1 BrCc1ccccc1CBr c1ccc2C[N+]3(CCCC3)Cc2c1",
    "Spiro-ammonium formation, six-membered": "C1CCNC1 BrCCCCCBr C1CC[N+]2(CC1)CCCC2",
    "Spiro-ammonium formation, seven-membered": "C1CCNC1 BrCCCCCCBr C1CCC[N+]2(CC1)CCCC2",
    "Imidazolium or pyrazolium formation": "Cn1ccnc1 CCCCBr CCCC[n+]1ccn(C)c1",
    "Pyridinium formation": "c1ccncc1 CCI CC[n+]1ccccc1",
    "Bis-azolium from a dihalide": "BrCCCCBr Cn1ccnc1 Cn1cc[n+](CCCC[n+]2ccn(C)c2)c1",
    "Phosphonium formation": "CCP(CC)CC CI CC[P+](C)(CC)CC",
    "Sulfonium formation": "C1CCSC1 CI C[S+]1CCCC1",
    "Reductive amination": "C1CCNC1 O=C1CCCCC1 C1CCC(N2CCCC2)CC1",
    "Eschweiler–Clarke methylation": "NCC1CCNCC1 CN(C)CC1CCN(C)CC1",
    "Leuckart amination": "O=C1CCCCC1 NC1CCCCC1",
    "Alkylation of a secondary amine": "C1CNCCN1 CC(C)Br CC(C)N1CCN(C(C)C)CC1",
    "Diamine from a dihalide": "BrCCCCBr C1CCNC1 C(CCN1CCCC1)CN1CCCC1",
    "Pyrrolidine from a primary amine": "CC(C)(C)N BrCCCCBr CC(C)(C)N1CCCC1",
    "Piperidine from a primary amine": "CC(C)N BrCCCCCBr CC(C)N1CCCCC1",
    "N-alkylation of an azole": "Cc1ncc[nH]1 CCBr CCn1ccnc1C",
    "Debus–Radziszewski imidazole synthesis": "NC1CCCCC1 CC=O Cc1nccn1C1CCCCC1",
    "Knorr pyrazole synthesis": "CNN CC(=O)CC(C)=O Cc1cc(C)n(C)n1",
    "Schotten–Baumann amide formation": "CNC CC(C)(C)C(=O)Cl CN(C)C(=O)C(C)(C)C",
    "Acyl chloride from an acid": "O=C(O)C1CCC1 O=C(Cl)C1CCC1",
    "Imide from an anhydride": "O=C1CCC(=O)O1 CCN CCN1C(=O)CCC1=O",
    "Amide or imide reduction": "CCN1C(=O)CCC1=O CCN1CCCC1",
    "Nitrile reduction": "N#CCc1ccccc1 NCCc1ccccc1",
    "Kolbe nitrile synthesis": "BrCCCBr N#CCCCC#N",
    "Cycloalkylation of a benzyl cyanide": "N#CCc1ccccc1 BrCCCCBr N#CC1(c2ccccc2)CCCC1",
    "Gabriel amine synthesis": "BrCC1CCC1 NCC1CCC1",
    "Aza-Michael addition": "CNC C=CC#N CN(C)CCC#N",
    "Epoxide opening": "CNC CC1CO1 CC(O)CN(C)C",
    "Mannich reaction": "CNC O=C1CCCCC1 CN(C)CC1CCCCC1=O",
    "Beckmann rearrangement": "O=C1CCCCC1 O=C1CCCCCN1",
    "Diels–Alder reaction": "C1=CCC=C1 C=CC#N N#CC1CC2C=CC1C2",
    "Alkene hydrogenation": "C=CCNCC=C CCCNCCC",
    "Pyridine hydrogenation": "Cc1cncc(C)c1 CC1CNCC(C)C1",
    "Simmons–Smith cyclopropanation": "C=CCBr BrCC1CC1",
    "Carbonyl reduction": "O=C1CCCC1 OC1CCCC1",
    "Wolff–Kishner reduction": "CN1CCC(=O)CC1 CN1CCCCC1",
    "Grignard addition": "O=C1CCCCC1 CCBr CCC1(O)CCCCC1",
    "Alcohol to bromide": "OCC1CCC(CO)CC1 BrCC1CCC(CBr)CC1",
    "Williamson ether synthesis": "OCCC1CCCC1 CI COCCC1CCCC1",
}


@pytest.mark.parametrize("name", reactions())
def test_each_reaction_gives_its_textbook_product(name):
    *reactants, product = EXAMPLES[name].split()
    assert react(name, tuple(reactants)) == Chem.CanonSmiles(product)


@pytest.mark.parametrize(
    ("name", "reactants"),
    [
        ("Menshutkin alkylation", "CN(C)CCN1CCCC1 CI"),  # a mixture
        ("Menshutkin alkylation", "CN(C)C CC(C)(C)CBr"),  # neopentyl
        ("Menshutkin alkylation", "CN(C)C Brc1ccccc1"),
        ("Menshutkin alkylation", "CC(=O)N(C)C CI"),
        ("Menshutkin alkylation", "CN1CCNCC1 CI"),
        ("Menshutkin alkylation", "C1CN2CCN1CC2 BrCCCBr"),  # would polymerise
        ("Imidazolium or pyrazolium formation", "c1c[nH]cn1 CI"),
        ("Grignard addition", "O=C1CCC(O)CC1 CCBr"),
    ],
)
def test_what_would_not_work_gives_nothing(name, reactants):
    assert react(name, tuple(reactants.split())) is None


def test_the_catalogue_supplies_every_reaction():
    catalogue = Catalogue.read(None, raise_failure)
    assert len(catalogue.names) >= 300
    assert len(reactions()) >= 30
    assert len(catalogue.fitting) == sum(len(x.places) for x in reactions().values())
