import threading

from monolab.classwork.publishing.capture import captured


def test_another_threads_output_is_left_alone(capsys):
    with captured() as bundles:
        print("mine")
        other = threading.Thread(target=print, args=["theirs"])
        other.start()
        other.join()
    assert bundles == [{"printed": "mine\n"}] and capsys.readouterr().out == "theirs\n"
