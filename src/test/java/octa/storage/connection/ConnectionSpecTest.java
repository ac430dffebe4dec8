package octa.storage.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import octa.backend.sftp.ssh.SshSettings;
import octa.config.Environment;
import octa.error.OctaException;
import octa.storage.TestStorage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectionSpecTest {
    private static final Environment ENVIRONMENT = new Environment(Map.of("HOME", "/home/ann"));

    @Test
    void anEscapedCommaAndAnEqualsSignStayInTheValue() {
        Connection connection =
                TestStorage.connection("kind=s3,name=old,bucket=b,prefix=a\\,b/day=1", "S", ENVIRONMENT);
        assertThat(connection.values())
                .isEqualTo(Map.of(
                        Connection.Key.BUCKET,
                        "b",
                        Connection.Key.PREFIX,
                        "a,b/day=1",
                        Connection.Key.SECRET_ENV,
                        "S"));
        assertThat(ConnectionSpec.settings(connection)).isEqualTo("prefix=a\\,b/day=1,bucket=b");
    }

    @Test
    void fileNamesAreSavedInFull() {
        Connection connection =
                TestStorage.connection("kind=sftp,name=a,host=::1,key=~/k,known_hosts=hosts", null, ENVIRONMENT);
        assertThat(connection.get(SshSettings.KEY)).contains("/home/ann/k");
        assertThat(connection.get(SshSettings.KNOWN_HOSTS))
                .contains(Path.of("hosts").toAbsolutePath().toString());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name=a,bucket=b                                          |         | kind must be one of s3, azure
            kind=ftp,name=a                                          |         | kind must be one of
            kind=s3,bucket=b                                         |         | name is missing
            kind=s3,name=a@b,bucket=b                                |         | name may hold only
            kind=s3,name=a                                           |         | needs bucket
            kind=sftp,name=a                                         |         | needs host
            kind=webdav,name=a                                       |         | needs url
            kind=s3,name=a,bucket=                                   |         | bucket is empty
            kind=s3,name=a,bucket=b/c                                |         | a folder goes in prefix
            kind=s3,name=a,bucket=b,bucket=c                         |         | bucket is given twice
            kind=s3,name=a,bucket=b,hunter2                          |         | part 4 is not key=value
            kind=s3,name=a,bucket=b,hunter2==                        |         | unknown key (not shown)
            kind=s3,name=a,bucket=b,password=hunter2                 |         | unknown key password
            kind=gcs,name=a,bucket=b,region=eu                       |         | unknown key region
            kind=s3,name=a,bucket=b,secret_env=S                     |         | --secret-env
            kind=s3,name=a,bucket=b                                  | id:hunter2 | not the secret itself
            kind=s3,name=a,bucket=b,anonymous=yes                    |         | must be true or false
            kind=s3,name=a,bucket=b,anonymous=true                   | S       | anonymous=true takes no
            kind=s3,name=a,bucket=b,profile=p                        | S       | either profile or
            kind=s3,name=a,bucket=b,prefix=x/../y                    |         | prefix may not hold
            kind=s3,name=a,bucket=b,endpoint=http://m.test           |         | allow_http=true
            kind=s3,name=a,bucket=b,endpoint=m.test                  |         | endpoint must be of the form
            kind=azure,name=a,bucket=b,endpoint=https://m.test/?sig=hunter2 |  | endpoint must be of the form
            kind=webdav,name=a,url=https://ann:hunter2@d.test        |         | url must be of the form
            kind=webdav,name=a,url=https://d.test:70000              |         | url must be of the form
            kind=webdav,name=a,url=https://d.test                    | S       | a password needs a user
            kind=sftp,name=a,host=h:22                               |         | host must be a bare name
            kind=sftp,name=a,host=h,port=65536                       |         | port must be a number
            kind=sftp,name=a,host=h,user=ann:hunter2                 |         | user may not hold a password
            kind=sftp,name=a,host=h,auth=magic                       |         | auth must be agent, key or password
            kind=sftp,name=a,host=h,auth=password                    |         | auth=password needs --secret-env
            kind=sftp,name=a,host=h,auth=agent,key=k                 |         | key goes only with auth=key
            """)
    void aFaultIsNamedWithoutRepeatingASecret(String spec, String secretEnv, String message) {
        assertThatThrownBy(() -> TestStorage.connection(spec, secretEnv, ENVIRONMENT))
                .isInstanceOf(OctaException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2");
    }
}
