import pytest

from subwords.errors import FormatError
from subwords.evaluation.reading import read_test_set


def read(tmp_path, text, **options):
    (tmp_path / "set.txt").write_text(text, encoding="utf-8", newline="")
    return read_test_set(tmp_path / "set.txt", **options)


@pytest.mark.parametrize(
    "text",
    [
        "cat\tdog\t7.5\nété\tsun\t3\n",
        "cat dog 7.5\nété  sun 3",
        "cat dog 7,5\nété sun 3,0",
        '\ufeffword1,word2,score\r\n"cat", "dog",7.5\r\n,,\r\nété,sun,3\r\n',
        "My ratings;;\n\nWort;Wort;Wert\ncat;dog;7,5\nété;sun;3\n",
        ",word1,word2,score,\n0,cat,dog,7.5,\n1,été,sun,3,\n",
        "# A comment\nword1\tword2\tPOS\tSimLex999\tSD\ncat\tdog\tN\t7.5\t1\nété\tsun\tN\t3\t2\n",
        "score,word1,word2\n7.5,cat,dog\n3,été,sun\n",
        "word1,pos1,word2,pos2,score\ncat,n,dog,n,7.5\nété,n,sun,n,3\n",
        "word1,word2,mean_freq,score\ncat,dog,120,7.5\nété,sun,9,3\n",
        "word1,word2,sim_std,similarity\ncat,dog,0.2,7.5\nété,sun,0.9,3\n",
        "Word 1,Word 2,Human (mean),1,2,3\ncat,dog,7.5,7,8,7.5\nété,sun,3,2,3,4\n",
        "# Word 1\tWord 2\tHuman (mean)\t1\ncat\tdog\t7.5\t7\nété\tsun\t3\t2\n",
        "#word1\tword2\tSimLex999\ncat\tdog\t7.5\nété\tsun\t3\n",
        "#,word2,word1,rating\n1,dog,cat,7.5\n2,sun,été,3\n",
        "id,left,right,value\n17,cat,dog,7.5\n4,été,sun,3\n",
        ",0,1,2\n0,cat,dog,7.5\n1,été,sun,3\n",
        '"word1"\t"word2"\t"raters"\t"score"\n"1"\t"cat"\t"dog"\t12\t7.5\n"2"\t"été"\t"sun"\t9\t3\n',
        "source,target,weight\ncat,dog,7.5\nété,sun,3\n",
        "1 cat dog 7.5\n#to do\n2 été sun 3\n",
    ],
)
def test_similarity_files(tmp_path, text):
    test = read(tmp_path, text)
    assert (test.pairs, test.ratings) == ([("cat", "dog"), ("été", "sun")], [7.5, 3])


def test_other_kinds(tmp_path):
    analogies = read(tmp_path, ": one\na b c d\n\n: gram two\ne f g h \n")
    assert (analogies.questions, analogies.sections) == ([tuple("abcd"), tuple("efgh")], ["one", "gram two"])
    assert read(tmp_path, "Lemma;Form;n\ngo;went;1\n").forms == [("went", "go")]
    assert read(tmp_path, "misspelling\tcorrection\nteh\tthe\n").pairs == [("teh", "the")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a\tb\t1\nc\td\tn/a\ne\tf\t2\n", "line 2"),
        ("x,y,score\na,b,\nc,d,1\ne,f,2\n", "line 2"),
        ("a,b,1\nc,d,2,5\ne,f,2\n", "line 2"),
        ("a,b,n/a\nc,d,1\ne,f,2\n", "line 1"),
        ("a,b,1,5\nc,d,2,5\n", "several numbers"),
        ("a b c d\ne f g\nh i j k\n", "line 2"),
        ("teh the\n", "misspelling, correction"),
        ("", "expected"),
        ("cat,n,dog,n,7.5\nsun,n,moon,n,3\n", "--test-columns"),
        ("cat,dog,N,7.5\nsun,moon,N,3\n", "--test-columns"),
        ("word1,word2,similarity,relatedness\na,b,1,2\nc,d,3,4\n", "several numbers"),
        ("word1,word2,frequency\na,b,10\nc,d,3\n", "cannot tell"),
        ("word1,word2,year,similarity_index\na,b,1999,2\nc,d,1980,4\n", "several numbers"),
        ("word1,word2,annotator,sim_rank\na,b,9,2\nc,d,8,4\n", "several numbers"),
        ("word1,word2,score\nx,a,b,1\ny,c,d,2\n", "cannot tell"),
        ("word,pos,score\ncat,n,1\nrun,v,3\n", "cannot tell"),
        ("0,cat,dog\n1,sun,moon\n", "cannot tell"),
        ("a,b,\nc,d,1\ne,f,2\n", "line 1"),
        ("a,b,7.5x\nc,d,1\ne,f,2\n", "line 1"),
        ("a,b,about 7\nc,d,1\ne,f,2\n", "line 1"),
        ('"a\nb",c,7\nc,d,1\ne,f,2\n', "line 1: a quote"),
        ("word1,word2,score\n", "found none"),
    ],
)
def test_ambiguous_files_name_the_cause(tmp_path, text, cause):
    with pytest.raises(FormatError, match=cause):
        read(tmp_path, text)


@pytest.mark.parametrize(
    "text",
    [
        ",a,b,c,d\n0,man,king,woman,queen\n1,go,went,see,saw\n",
        "0,man,king,woman,queen\n1,go,went,see,saw\n",
        "id,from,to,then,answer\n7,man,king,woman,queen\n3,go,went,see,saw\n",
        ",from,to,then,answer\n0,man,king,woman,queen\n1,go,went,see,saw\n",
        "word1\tword2\tword3\tword4\nman\tking\twoman\tqueen\ngo\twent\tsee\tsaw\n",
        ",category,word1,word2,word3,target\n0,x,man,king,woman,queen\n1,x,go,went,see,saw\n",
    ],
)
def test_analogy_tables(tmp_path, text):
    assert read(tmp_path, text).questions == [("man", "king", "woman", "queen"), ("go", "went", "see", "saw")]


def test_rows_that_look_like_something_else_are_kept(tmp_path):
    assert len(read(tmp_path, "cat dog 7\nform lemma 5\nsun moon 3\n").pairs) == 3
    assert len(read(tmp_path, "word1,word2,score,note\na,b,1,x\n#aside,,,\n#c,d,2,\ne,f,3,y\n").pairs) == 3


def test_a_column_may_name_the_sections(tmp_path):
    assert read(tmp_path, "section,a,b,c,d\nx,e,f,g,h\ny,i,j,k,l\n").sections == ["x", "y"]


@pytest.mark.parametrize("delimiter", ",\t ")
def test_hashtags_and_smileys_are_words(tmp_path, delimiter):
    rows = [("#flu", "fever", "8"), (":)", ":(", "2"), ("cat", "#dog", "7"), ("#a", "#b", "1")]
    text = "# A short comment\n" + "\n".join(map(delimiter.join, rows))
    assert read(tmp_path, text).pairs == [row[:2] for row in rows]
    assert read(tmp_path, delimiter.join(rows[0])).pairs == [rows[0][:2]]
    assert len(read(tmp_path, "# A short comment\n" + f"{delimiter.join(rows[0])}\n" * 2).pairs) == 2


def test_the_user_can_give_the_columns(tmp_path):
    rows = "cat,n,dog,n,7.5,1\nsun,n,moon,n,3,2\n"
    header = "Title\nleft,p,right,q,similarity,relatedness\n"
    for text, columns in (
        (rows, [1, 3, 5]),
        (header + rows, "1, 3, 5"),
        (header + rows, ["left", "Right", "similarity"]),
    ):
        test = read(tmp_path, text, columns=columns)
        assert (test.pairs, test.ratings) == ([("cat", "dog"), ("sun", "moon")], [7.5, 3])
    assert read(tmp_path, "the teh\n", columns="misspelling=2,correction=1").pairs == [("teh", "the")]
    for columns, cause in ([1, 3, 9], "1 to 6"), ([1, 1, 5], "twice"), ([1, 3], "three columns"), ([1, 3, 4], "line 1"):
        with pytest.raises(FormatError, match=cause):
            read(tmp_path, rows, columns=columns)
