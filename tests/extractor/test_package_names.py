import pytest

from stilltrue.extractor.package_names import import_names, names_family, names_module, spoken_names


@pytest.mark.parametrize(
    ("name", "module"),
    [
        ("Celery", "celery.app"),
        ("Moment.js", "moment"),
        ("momentjs", "moment/locale/de"),
        ("PyYAML", "yaml"),
        ("yaml", "PyYAML"),
        ("Joda-Time", "org.joda.time.DateTime"),
        ("Joda-Time", "joda-time:joda-time"),
        ("Postgres", "psycopg2.extras"),
        ("PostgreSQL", "github.com/lib/pq"),
        ("Postgres", "psycopg2-binary"),
        ("Pillow", "PIL.Image"),
        ("logrus", "github.com/sirupsen/logrus"),
        ("mock", "unittest.mock"),
        ("python-dateutil", "dateutil.parser"),
    ],
)
def test_a_product_names_its_module(name, module):
    assert names_module(name, module)


@pytest.mark.parametrize(
    ("name", "module"),
    [("React", "react-redux"), ("Postgres", "sqlite3"), ("app", "celery.app.base"), ("js", "vue")],
)
def test_a_shared_word_is_not_the_name(name, module):
    assert not names_module(name, module)


def test_a_family_holds_the_libraries_made_for_it():
    assert names_family("Redux", "react-redux")
    assert names_family("Redux", "@reduxjs/toolkit")
    assert not names_family("Redux", "reduce-reducers")


def test_packages_and_spoken_names_come_from_the_same_table():
    assert "pil" in import_names("requirements.txt", "Pillow")
    assert {"pillow", "pil"} <= spoken_names("PIL")
    assert "postgres" in spoken_names("psycopg2")
