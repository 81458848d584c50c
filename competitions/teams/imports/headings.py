"""What registrars and learning systems call their columns."""

import re
import unicodedata

from django.db.models import TextChoices


class Role(TextChoices):
    ID = "id", "ID"
    NAME = "name", "Full name"
    FIRST_NAME = "first_name", "First name"
    LAST_NAME = "last_name", "Last name"
    EMAIL = "email", "Email"
    TEAM = "team", "Team ID"


# The best first: Canvas has both the registrar's "SIS User ID" and an "ID" of its own.
_HEADINGS = {
    Role.ID: """
        student id, student id number, student number, student no, student nr, student num,
        student code, sis user id, sis id, org defined id, id number, id no, external id, sid,
        matriculation number, matriculation no, matric number, matric no, matric, matrikelnummer,
        matrikelnr, matrikel, matr nr, id nummer, studentnummer, studentennummer, studienummer,
        numéro étudiant, numéro d'étudiant, n° étudiant, no étudiant, code étudiant, matricule,
        numéro d'identification, matrícula, número de matrícula, número de id, número de estudiante,
        número de aluno, codice identificativo, matricola, nr albumu, numer albumu, nr indeksu,
        opiskelijanumero, öğrenci no, öğrenci numarasi, номер студента, индивидуальный номер, 学号,
        學號, 学籍番号, 학번, registration number, registration no, reg no, roll number, roll no,
        enrolment number, enrollment number, candidate number, university id, campus id, banner id,
        emplid, participant id, person id, user id, uid, id, identifier, identifiant, netid,
        username, login id, sis login id, login, benutzername, anmeldename
    """,
    Role.NAME: """
        full name, student name, name, participant name, display name, sortable name, student,
        participant, last name first name, last first, surname first name, first name last name,
        first name surname, name vorname, nachname vorname, vollständiger name, nom complet,
        nom prénom, nom et prénom, étudiant, nombre completo, apellidos y nombre, apellidos nombre,
        nombre y apellidos, alumno, estudiante, nome completo, nominativo, naam, namn, navn, nimi,
        imię i nazwisko, ad soyad, adi soyadi, фио, 姓名, 氏名, 名前, 이름, 성명
    """,
    Role.FIRST_NAME: """
        first name, first names, given name, given names, forename, forenames, student first name,
        first, fname, preferred name, vorname, prénom, nombre, nombres, nome, voornaam, förnamn,
        fornavn, etunimi, imię, jméno, adi, ad, имя, 名
    """,
    Role.LAST_NAME: """
        last name, surname, family name, student last name, last, lname, nachname, familienname,
        nom de famille, nom, apellidos, apellido, sobrenome, apelido, cognome, achternaam,
        efternamn, etternavn, efternavn, sukunimi, nazwisko, příjmení, soyadi, soyad, фамилия, 姓
    """,
    Role.EMAIL: """
        email, email address, student email, university email, mail, email id, email adresse,
        mailadresse, emailadres, courriel, adresse de courriel, adresse email, adresse mail, correo,
        correo electrónico, dirección de correo, endereço de email, indirizzo email, epost,
        epostadress, sähköposti, eposta, адрес электронной почты, почта, 邮箱, 电子邮件,
        メールアドレス, 이메일
    """,
    Role.TEAM: """
        team id, team number, team no, team code, team, team name, project team, project group,
        group code, group, group name, group id, group number, group no, groups, gruppe, gruppen,
        gruppenname, équipe, groupe, groupes, binôme, equipo, grupo, grupos, equipa, squadra,
        gruppo, groep, grupp, ryhmä, zespół, grupa, takim, grup, команда, группа, 小组, 队伍,
        チーム, グループ, 팀
    """,
}


def meaning_of(heading: str) -> tuple[Role, int] | None:
    """Its role, and its place among that role's headings."""
    without_remark = re.sub(r"[(\[].*", "", heading[:100])
    return _MEANINGS.get(_letters(re.sub(r"(?<=\w) ?#", "no", without_remark)))


def _letters(text: str) -> str:
    """Case, accents, spaces and punctuation make no difference."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.upper())))


_MEANINGS = {
    _letters(heading): (role, rank)
    for role, headings in _HEADINGS.items()
    for rank, heading in enumerate(headings.split(","))
}
