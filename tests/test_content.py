"""What is in a file: its format, its imports and dependencies, and what a README says of the project."""
import json

import pytest

from harness import named, profiles, records, run, skills_of

IVO = "Ivo Tarn <ivo@tarn.example>"
SETTINGS = "".join(f"  setting{number}: {number}\n" for number in range(30))
DEPLOYMENT = "apiVersion: apps/v1\nkind: Deployment\nspec:\n" + SETTINGS


def newest_files(repo):
    commits = [record for record in records(run("extract", repo.path).stdout) if record.get("role") == "author"]
    return {file["path"]: file for file in commits[0]["files"]}


def skills(repo, name="Ada Okafor"):
    return skills_of(named(profiles(repo.path), name))


def resource(version, kind):
    return f"apiVersion: {version}\nkind: {kind}\nspec:\n{SETTINGS}"


def as_json(**members):
    return json.dumps({**members, "more": {f"key{number}": number for number in range(30)}}, indent=2)


@pytest.mark.parametrize("path, text, expected", [
    ("prod/a.yaml", "# Billing\n---\n" + DEPLOYMENT, {"kubernetes"}),
    ("prod/a.json", as_json(kind="Service", apiVersion="v1"), {"kubernetes"}),
    ("prod/a.yaml", DEPLOYMENT + "---\n" + resource("helm.toolkit.fluxcd.io/v2", "HelmRelease"), {"flux-cd", "helm"}),
    ("prod/a.yaml", f"kind: Rollout\napiVersion: argoproj.io/v1alpha1\nspec:\n{SETTINGS}", {"argo-rollouts"}),
    ("prod/a.yaml", resource("networking.istio.io/v1", "Gateway"), {"istio", "kubernetes"}),
    ("prod/a.yaml", resource("monitoring.coreos.com/v1", "ServiceMonitor"), {"prometheus"}),
    ("shop/templates/a.yaml", "{{- if .Values.enabled }}\n" + DEPLOYMENT + "{{- end }}\n", {"helm", "kubernetes"}),
    ("site.yml", "- hosts: all\n  tasks:\n    - name: Run\n      docker_container:\n        name: a\n" + SETTINGS,
     {"ansible", "docker"}),
    ("tasks/main.yml", "---\n- name: Greet\n  debug:\n" + SETTINGS, {"ansible"}),
    ("extra/a.yml", "- name: Copy\n  ansible.builtin.copy:\n" + SETTINGS, {"ansible"}),
    ("a.yaml", "Transform: AWS::Serverless-2016-10-31\nResources:\n  Job:\n    Type: 'AWS::Serverless::Function'\n"
     + SETTINGS, {"aws-cloudformation", "aws-sam", "aws-lambda"}),
    ("a.json", as_json(Resources={"Queue": {"Type": "AWS::SQS::Queue"}}), {"aws-cloudformation", "amazon-sqs"}),
    ("a.json", as_json(**{"$schema": "https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#"},
                       resources=[{"type": "Microsoft.KeyVault/vaults"}]),
     {"azure-resource-manager", "azure-key-vault"}),
    ("stack.yml", "services:\n  web:\n    image: shop\n" + SETTINGS, {"docker-compose"}),
    ("shop.yaml", "openapi: 3.1.0\npaths:\n" + SETTINGS, {"openapi"}),
    ("a.tf", 'resource "aws_s3_bucket" "a" {\n' + SETTINGS + "}\n", {"terraform", "aws", "amazon-s3"}),
    ("a.tf", 'module "a" {\n  source = "acme/vpc/aws"\n' + SETTINGS + "}\n", {"amazon-vpc"}),
    ("a.tf", 'resource "google_bigquery_table" "a" {\n' + SETTINGS + "}\n", {"gcp", "bigquery"}),
])
def test_a_file_shows_its_skills_by_what_is_in_it(repo, path, text, expected):
    repo.commit({path: text})
    assert expected <= set(skills(repo))


@pytest.mark.parametrize("text", [
    "# apiVersion: v1\n# kind: Pod\nshop:\n", "example:\n  apiVersion: v1\n  kind: Pod\n",
    "- name: Mara\n  user: mara\n  hosts_seen: 3\n", "services:\n  - mail\nlanguage: c\nbuild:\n",
])
def test_other_data_has_no_format(repo, text):
    repo.commit({"data/a.yml": text + SETTINGS})
    assert "marks" not in newest_files(repo)["data/a.yml"]


def test_a_manifest_weighs_nearly_as_code_does(repo):
    repo.commit({"prod/a.yaml": DEPLOYMENT})
    repo.commit({"a.py": DEPLOYMENT.upper()}, author=IVO)
    assert skills(repo)["kubernetes"]["strength"] > 0.8 * skills(repo, "Ivo Tarn")["python"]["strength"]


def test_only_the_resources_that_a_change_touches_are_marked(repo):
    text = "".join(f'resource "aws_{kind}" "a" {{\n  size = "{kind}"\n}}\n\n' for kind in ("vpc", "sqs_queue", "lb"))
    repo.commit({"a.tf": text})
    repo.commit({"a.tf": text.replace('= "sqs_queue"', "= 2") + '# resource "aws_kms_key" "a" {}\n'})
    assert newest_files(repo)["a.tf"]["marks"] == ["format:terraform", "terraform:aws_sqs_queue"]


def test_fargate_is_not_ecs(repo):
    repo.commit({"eks/fargate/a.tf": 'resource "aws_eks_fargate_profile" "a" {\n' + SETTINGS + "}\n"})
    found = skills(repo)
    assert {"amazon-eks", "aws-fargate"} <= set(found) and "amazon-ecs" not in found


SOURCES = {
    "a.py": ('"""\nimport no\n"""\nimport a, b.c as d, \\\n  e  # , no\nimport f; import g\nx = """\nimport no\n"""\n'
             "from google.cloud import (\n    storage,\n)\n'''\nfrom no import no\n'''",
             "a b.c e f g google.cloud.storage"),
    "a.ts": ("/*\nimport x from 'no';\n*/\nimport a, {\n  b,\n} from 'a'; // require('no')\nimport b\n  from 'b';\n"
             "const c = await import('c');\nconst t = `\nimport x from 'no';\n`;", "a b c"),
    "a.go": ('import (\n\t_ "a.example/a" // why\n\t// "no.example/no"\n)\nvar s = "x" +\n\t"no.example/no"',
             "a.example/a"),
    "a.rs": ("/* /* inner */\nuse no::No;\n*/\nuse {\n    a::{X, Y},\n    b,\n};\npub(crate) use ::c;", "a b c"),
    "a.scala": ("import a.b.{C, D}, e.f.G", "a.b e.f.G"),
    "a.php": ("<?php\n# use No\\No;\nuse A\\B, C\\{D, E};", "A\\B C"),
    "a.jl": ("#=\nusing No\n=#\nusing A, B\nusing C: no, nor", "A B C"),
    "a.rb": ("=begin\nrequire 'no'\n=end\nrequire 'a'", "a"),
    "a.c": ('/*\n#include <no.h>\n*/\nchar *s = "/*";\n#include <a.h>\n/* */', "a.h"),
}
MANIFESTS = {
    "pom.xml": ("<project><dependencies><!-- <dependency><groupId>no</groupId><artifactId>no</artifactId></dependency>"
                " --><dependency ><exclusions><exclusion><groupId>no</groupId></exclusion></exclusions>\n"
                "<artifactId>a_${scala}</artifactId><groupId><![CDATA[g]]></groupId></dependency></dependencies>"
                "</project>", "g:a"),
    "a.csproj": ("<?xml version='1.0' encoding='windows-1252'?><Project><!-- <PackageReference Include='No'/> -->"
                 "<PackageReference\n Version='1' Include='A'/></Project>", "A"),
    "Cargo.toml": ('[dependencies]\n# no = "1"\nx = { package = "a", version = "1" }\nown={path="x"}\n'
                   'b.workspace = true\n[dev-dependencies.y]\npackage = "c"', "a b c"),
    "package.json": ('{"dependencies": {"x": "npm:@s/a@^1", "y": "npm:b"}}', "@s/a b"),
    "build.gradle": ("/*\napi 'no:no:1'\n*/\napi group: 'g', name: 'a', version: '1'\napi 'g:b:1' // 'no:no'",
                     "g:a g:b"),
    "setup.py": ("# install_requires=['no']\nsetup(name='own', install_requires=['a',\n 'b'],\n"
                 " extras_require={'no': ['c']})", "a b c"),
    "pubspec.yaml": ("dependencies:\n    a: 1\n    # no: 1\n    own:\n        path: ../own", "a"),
}


@pytest.mark.parametrize("cases, field", [(SOURCES, "imports"), (MANIFESTS, "new_imports")])
def test_imports_and_manifests_are_read_as_their_languages_define_them(repo, cases, field):
    repo.commit({path: text + "\n" for path, (text, _) in cases.items()})
    found = {path: " ".join(name.split(":", 1)[1] for name in file.get(field, []))
             for path, file in newest_files(repo).items()}
    assert found == {path: names for path, (_, names) in cases.items()}


def test_an_import_added_inside_a_docstring_is_none(repo):
    text = "x = 1\n" * 40 + 'def f():\n    """\n    Example.\n{}    """\n{}'
    repo.commit({"a.py": text.format("", "")})
    repo.commit({"a.py": text.format("    import django\n", "    import torch\n")})
    assert newest_files(repo)["a.py"]["new_imports"] == ["pypi:torch"]


def test_an_import_of_a_renamed_package_credits_the_real_one(repo):
    repo.commit({"Cargo.toml": '[dependencies]\nruntime = { package = "tokio", version = "1" }\n'})
    repo.commit({"src/a.rs": "use runtime::spawn;\n" + SETTINGS}, author=IVO)
    found = skills(repo, "Ivo Tarn")
    assert "tokio" in found and "cargo:runtime" not in found


@pytest.mark.parametrize("files, expected", [
    ({"README.md": "# Widgets\n[![CI](a.svg)](b)\n\n**Note:** we moved.\n\nWidgets (**W**ide, said \"wid\") is a "
      "[small](https://a.example/(b))\n`C` library, e.g. for _dials_ :rocket:. It is fast.\n"},
     "Widgets is a small C library, e.g. for dials."),
    ({"README.md": "# Widgets\n\nThis repo is a companion repo to the main one. It contains the dials of the app.\n"},
     "The dials of the app."),
    ({"README.md": '<!--\nA licence for all.\n-->\n<h1><img src="a"></h1>\n<p><a href="a">The docs of it all</a></p>'
      "<p>\n    A kit for dials &amp; gauges\n</p>"}, "A kit for dials & gauges."),
    ({"README.rst": ".. image:: a\n   :alt: A badge for the build\n\nWidgets\n=======\n\n|CI|\n\n"
      "Widgets is a kit for `dials <https://a.example>`_.\n"}, "Widgets is a kit for dials."),
    ({"README.md": "# Widgets: dials for any screen\n## Install\nA compiler is needed for this.\n"},
     "Dials for any screen."),
    ({"README.md": "# Widgets\nPlease see the site.\n",
      "package.json": '{"name": "widgets", "description": "Dials for the web"}'}, "Dials for the web."),
    ({"package.json": '{"name": "manual", "description": "Tools for the manual"}'}, None),
    ({"README.md": "# Widgets\nWidgets is a fork that is no longer kept up.\n\nDocker is a tool that you need.\n"
      "```\nA sample of the output\n```\n"}, None),
])
def test_a_description_is_one_plain_sentence_on_what_the_project_is(repo, files, expected):
    repo.commit(files)
    record, = records(run("extract", "--repo", "acme/widgets", repo.path).stdout, "repo")
    assert record.get("description") == expected
